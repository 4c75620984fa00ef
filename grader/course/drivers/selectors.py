"""A stand-in selector and model, whose predictions depend on the rows that each was fitted on.

The selector passes on a row's number, and a stamp of its own training rows. So the model knows
which fit of the selector any input has come through.
"""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.exceptions import NotFittedError

from grader.calling.call import Call
from grader.course.drivers.datasets import Array, Splits, Synthetic
from grader.course.drivers.stamps import UNSELECTED, predictions, stamp

_MOST_NOTES = 40


def features(n: int, d: int, dtype: type) -> Array:
    """Column 0 is the row's number. The others are huge, tiny or constant, and of either sign."""
    units = [-(2**40) - 1, 0, 1] if dtype is int else [-1e50 / 3, 1e-50 / 7, 0.0]
    others = np.add.outer(np.arange(n) * 7, np.arange(d - 1)) % 11 * np.resize(units, d - 1)
    return np.column_stack([np.arange(n), others])


class _Witness:
    """Shared by every copy of the selector and the model."""

    def __init__(self, dataset: Synthetic, X: Array, seen: dict[str, Any]) -> None:
        self.dataset, self.X, self.seen = dataset, X, seen
        self.selections: dict[int, list[int]] = {}

    def __repr__(self) -> str:
        return f"<{len(self.X)} numbered rows>"

    def __deepcopy__(self, memo: Any) -> Self:
        return self

    def read(self, X: Any, y: Any = None, may_be_selected: bool = False) -> tuple[Array, int]:
        """The numbers of these rows, and the stamp on them."""
        X = np.asarray(X, dtype=float)
        if X.ndim != 2 or not X.size:
            raise ValueError(f"Expected a 2-D array with at least one row, got shape {X.shape}")
        rows = np.fmin(np.fmax(X[:, 0], 0), len(self.X) - 1).astype(int)
        if y is not None:
            if len(y) != len(rows):
                raise ValueError(f"X has {len(rows)} rows, but y has {len(y)} labels")
            pairs = set(zip(np.ravel(y).tolist(), self.dataset.codes[rows].tolist(), strict=True))
            if not len(pairs) == len(dict(pairs)) == len({code for _, code in pairs}):
                self.seen["mislabelled"] = True
        if X.shape[1] == 2 and (X[:, 0] == rows).all() and X[0, 1] in self.selections:
            if not may_be_selected:
                raise ValueError(f"X has 2 features, but the selector expects {self.X.shape[1]}.")
            return rows, int(X[0, 1])
        if not np.array_equal(X, self.X[rows]):
            self.seen["altered"] = True
        return rows, UNSELECTED


class Selector(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    def __init__(self, data: _Witness) -> None:
        self.data = data

    def __sklearn_clone__(self) -> "Selector":
        return Selector(self.data)

    def fit(self, X: Any, y: Any) -> Self:
        if y is None:
            raise TypeError("The selector's fit is missing 1 required positional argument: 'y'")
        rows, _ = self.data.read(X, y)
        self.stamp_ = stamp(rows)
        self.data.selections[self.stamp_] = rows.tolist()
        return self

    def transform(self, X: Any) -> Array:
        if "stamp_" not in vars(self):
            raise NotFittedError("This selector is not fitted yet. Call fit before you use it.")
        rows, _ = self.data.read(X)
        return np.column_stack([rows, np.full(len(rows), self.stamp_)]).astype(float)


class Model(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    def __init__(self, data: _Witness) -> None:
        self.data = data

    def __sklearn_clone__(self) -> "Model":
        return Model(self.data)

    def fit(self, X: Any, y: Any) -> Self:
        self.rows_, self.stamp_ = self.data.read(X, y, may_be_selected=True)
        self.classes_, self.n_features_in_ = np.unique(y), np.shape(X)[1]
        self.names_ = np.full(len(self.data.dataset.classes), self.classes_[0], self.classes_.dtype)
        self.names_[self.data.dataset.codes[self.rows_]] = np.ravel(y)
        return self

    def predict(self, X: Any) -> Array:
        if "rows_" not in vars(self):
            raise NotFittedError("This model is not fitted yet. Call fit before you use it.")
        rows, stamped = self.data.read(X, may_be_selected=True)
        if (width := np.shape(X)[1]) != self.n_features_in_:
            raise ValueError(
                f"X has {width} features, but the model expects {self.n_features_in_}."
            )
        uses = self.data.seen.setdefault("uses", [])
        if len(uses) < _MOST_NOTES:
            selected = self.data.selections.get(stamped, [])
            uses.append([selected, self.rows_.tolist(), rows.tolist()])
        codes = predictions(self.data.dataset, self.rows_, (self.stamp_, stamped), rows)
        return np.asarray(self.names_[codes])

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        predicted, y = self.predict(X), np.ravel(y)
        if len(y) != len(predicted):
            raise ValueError(f"X has {len(predicted)} rows, but y has {len(y)} labels")
        return float(np.mean(predicted == y))


def with_stand_ins(call: Call, dataset: Synthetic, columns: int, splits: Splits) -> Any:
    """`seen["uses"]` gets, for each prediction, the selector's, the model's and the asked rows."""
    X = features(len(dataset.y), columns, dataset.dtype)[dataset.originals]
    witness = _Witness(dataset, X, call.seen)
    return call(Selector(witness), Model(witness), X, dataset.y, splits)


def with_real_models(call: Call, X: Array, y: Array, splits: Splits) -> Any:
    from sklearn.feature_selection import SelectKBest
    from sklearn.svm import SVC

    return call(SelectKBest(k=20), SVC(), X, y, splits)
