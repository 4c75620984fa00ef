# origin: blind
"""Wraps the search in an estimator, and passes it to the earlier cross_val_scores."""

from sklearn.base import BaseEstimator, ClassifierMixin

from .ex02_cross_validation import cross_val_scores
from .ex03_grid_search import grid_search


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    class SelfTuning(ClassifierMixin, BaseEstimator):
        def fit(self, X, y):
            C, gamma, _ = grid_search(make_model, Cs, gammas, X, y, split(y))
            self.model_ = make_model(C, gamma).fit(X, y)
            return self

        def predict(self, X):
            return self.model_.predict(X)

    return cross_val_scores(SelfTuning(), X, y, split(y))
