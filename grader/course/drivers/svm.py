"""A scaled SVM that is quick to search a grid with, as its fits share their kernel matrices."""

from functools import lru_cache
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from sklearn import config_context
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.svm import SVC

Array = NDArray[Any]


class _Rows(NamedTuple):
    """An array as a cache key."""

    content: bytes
    columns: int

    @classmethod
    def of(cls, X: Any) -> Self:
        rows = np.asarray(X, dtype=float)
        return cls(rows.tobytes(), rows.shape[1])

    def array(self) -> Array:
        return np.frombuffer(self.content).reshape(-1, self.columns)


def standardised(X: Array, train: Array) -> Array:
    """X as a StandardScaler that was fitted on `train` gives it."""
    spread = train.std(axis=0)
    return np.asarray((X - train.mean(axis=0)) / np.where(np.ptp(train, axis=0) > 0, spread, 1))


# Room for the training and validation rows of five folds, which every cell of a grid shares.
@lru_cache(maxsize=12)
def _pairs(rows: _Rows, train: _Rows, distances: bool) -> Array:
    """Dot products or squared distances, after scaling by the training rows."""
    A, B = (standardised(each.array(), train.array()) for each in (rows, train))
    pairs: Array = A @ B.T
    if distances:
        pairs *= -2
        pairs += (A * A).sum(1)[:, None]
        pairs += (B * B).sum(1)
        np.maximum(pairs, 0, out=pairs)
    return pairs


@lru_cache(maxsize=4)  # training and other rows, in each of two threads
def _kernel(rows: _Rows, train: _Rows, gamma: float | None) -> Array:
    pairs = _pairs(rows, train, gamma is not None)
    if gamma is None:
        return pairs
    exponents = -gamma * pairs
    return np.asarray(np.exp(exponents, out=exponents))


class QuickSVM(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Predicts like StandardScaler then SVC: with the RBF kernel, or linear if `gamma` is None."""

    def __init__(self, C: float = 1.0, gamma: float | None = None) -> None:
        self.C = C
        self.gamma = gamma

    def fit(self, X: Any, y: Any) -> Self:
        """The solver runs only once a result is asked for."""
        self.train_, self.labels_ = _Rows.of(X), np.array(y)
        self.classes_ = np.unique(self.labels_)
        self.settings_ = float(self.C), None if self.gamma is None else float(self.gamma)
        self.svm_: SVC | None = None
        return self

    def fit_among(self, X: Array, y: Array, rows: Array) -> Self:
        """Fit on these rows, with a kernel that then serves to score all of X."""
        self.fit(X[rows], y[rows])
        with config_context(assume_finite=True, skip_parameter_validation=True):
            self._solve(self._against_train(X)[rows])
        return self

    def solved(self) -> SVC:
        return self.svm_ or self._solve(_kernel(self.train_, self.train_, self.settings_[1]))

    def _solve(self, kernel: Array) -> SVC:
        self.svm_ = SVC(kernel="precomputed", C=self.settings_[0]).fit(kernel, self.labels_)
        return self.svm_

    def decision_function(self, X: Any) -> Array:
        """For two classes only."""
        svm = self.solved()
        weights = np.zeros(len(self.labels_))
        (weights[svm.support_],) = svm.dual_coef_
        return np.asarray(self._against_train(X) @ weights + svm.intercept_[0])

    def predict(self, X: Any) -> Array:
        if len(self.classes_) > 2:
            return np.asarray(self.solved().predict(self._against_train(X)))
        return np.asarray(self.classes_[(self.decision_function(X) >= 0).astype(int)])

    def _against_train(self, X: Any) -> Array:
        return _kernel(_Rows.of(X), self.train_, self.settings_[1])
