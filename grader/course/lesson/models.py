"""A scaled SVM that is quick to search a grid with."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from grader.course.data import digest_arrays
from grader.course.lesson.part import Array
from grader.files import write_atomically

FORMAT = 1
_accuracies: dict[str, float] = {}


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
        """The solver runs only once it is needed: an accuracy may be known already."""
        self.train_, self.labels_ = _Rows.of(X), np.array(y)
        self.classes_ = np.unique(self.labels_)
        self.settings_ = float(self.C), None if self.gamma is None else float(self.gamma)
        self.svm_: SVC | None = None
        return self

    def decision_function(self, X: Any) -> Array:
        if self.svm_ is None:
            svm = SVC(kernel="precomputed", C=self.settings_[0])
            self.svm_ = svm.fit(self._kernel(self.train_), self.labels_)
        kernel = self._kernel(_Rows.of(X), self.svm_.support_)
        return np.asarray(kernel @ self.svm_.dual_coef_[0] + self.svm_.intercept_[0])

    def predict(self, X: Any) -> Array:
        return np.asarray(self.classes_[(self.decision_function(X) >= 0).astype(int)])

    def score(self, X: Any, y: Any) -> float:
        arrays = self.train_.array(), self.labels_, np.asarray(X), np.asarray(y)
        key = f"{self.settings_} {digest_arrays(arrays)[:24]}"
        if key not in _accuracies:
            _accuracies[key] = float(np.mean(self.predict(X) == y))
        return _accuracies[key]

    def _kernel(self, rows: _Rows, columns: Any = slice(None)) -> Array:
        gamma = self.settings_[1]
        pairs = _pairs(rows, self.train_, gamma is not None)[:, columns]
        return pairs if gamma is None else np.exp(-gamma * pairs)


@contextmanager
def accuracies_kept_in(folder: Path | None) -> Iterator[None]:
    """Carry QuickSVM's accuracies from one run to the next. Losing them costs only time."""
    if folder is None:
        yield
        return
    path = folder / f"lesson-accuracies-{FORMAT}.json"
    with suppress(OSError, ValueError, TypeError, AttributeError):
        _accuracies.update({k: float(v) for k, v in json.loads(path.read_bytes()).items()})
    try:
        yield
    finally:
        with suppress(OSError):
            write_atomically(path, json.dumps(_accuracies))


def linear_svm(C: float, gamma: float) -> QuickSVM:
    """A `make_model` for grids in which only C matters."""
    return QuickSVM(C)
