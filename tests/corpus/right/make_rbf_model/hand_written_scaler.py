# origin: blind
"""A hand-written scaler that copes with constant columns."""

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC


class HandZScore(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        X = np.asarray(X, dtype=float)
        self.centre_ = X.mean(axis=0)
        spread = X.std(axis=0)
        constant = spread <= len(X) * np.finfo(float).eps * np.abs(self.centre_)
        self.spread_ = np.where(constant, 1.0, spread)
        return self

    def transform(self, X):
        return (np.asarray(X, dtype=float) - self.centre_) / self.spread_


def make_rbf_model(C, gamma):
    return make_pipeline(HandZScore(), SVC(C=C, gamma=gamma))
