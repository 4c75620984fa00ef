# origin: blind
"""Wraps the search in an estimator and cross-validates that."""

from ex02_cross_validation import cross_val_scores
from ex03_grid_search import grid_search
from sklearn.base import BaseEstimator, ClassifierMixin


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    class Tuned(ClassifierMixin, BaseEstimator):
        def fit(self, A, labels):
            c, g, _ = grid_search(make_model, Cs[::-1], gammas, A, labels, split(labels))
            self.best_ = make_model(c, g).fit(A, labels)
            return self

        def predict(self, A):
            return self.best_.predict(A)

    return cross_val_scores(Tuned(), X, y, split(y))
