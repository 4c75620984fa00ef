"""A scaled SVM that is quick to search a grid with."""

from functools import lru_cache
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from grader.lesson.part import Array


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


# Room for the training and validation rows of five folds, which every cell of a grid shares.
@lru_cache(maxsize=12)
def _pairs(rows: _Rows, train: _Rows, distances: bool) -> Array:
    """Dot products or squared distances, after scaling by the training rows."""
    scaler = StandardScaler().fit(train.array())
    A, B = scaler.transform(rows.array()), scaler.transform(train.array())
    pairs: Array = A @ B.T
    if distances:
        pairs = np.maximum((A * A).sum(1)[:, None] + (B * B).sum(1) - 2 * pairs, 0)
    return pairs


class QuickSVM(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Predicts like StandardScaler then SVC: with the RBF kernel, or linear if `gamma` is None."""

    def __init__(self, C: float = 1.0, gamma: float | None = None) -> None:
        self.C = C
        self.gamma = gamma

    def fit(self, X: Any, y: Any) -> Self:
        self.train_ = _Rows.of(X)
        self.svm_ = SVC(kernel="precomputed", C=self.C).fit(self._kernel(self.train_), y)
        self.classes_ = self.svm_.classes_
        return self

    def decision_function(self, X: Any) -> Array:
        kernel = self._kernel(_Rows.of(X))[:, self.svm_.support_]
        return np.asarray(kernel @ self.svm_.dual_coef_[0] + self.svm_.intercept_[0])

    def predict(self, X: Any) -> Array:
        return np.asarray(self.classes_[(self.decision_function(X) >= 0).astype(int)])

    def score(self, X: Any, y: Any) -> float:
        return float(np.mean(self.predict(X) == y))

    def _kernel(self, rows: _Rows) -> Array:
        pairs = _pairs(rows, self.train_, self.gamma is not None)
        return pairs if self.gamma is None else np.exp(-self.gamma * pairs)


def linear_svm(C: float, gamma: float) -> QuickSVM:
    """A `make_model` for grids in which only C matters."""
    return QuickSVM(C)
