"""Try the student's preprocessing on a DataFrame, whatever the order of its features."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, clone

from grader.calling.call import Call, plain
from grader.course.drivers.datasets import Array, Splits
from grader.course.drivers.estimators import is_model

Columns = dict[str, list[Any]]


def dense(features: Any) -> Array:
    return np.asarray(features.toarray() if hasattr(features, "toarray") else features, float)


def with_sorted_columns(features: Array) -> Array:
    """The same columns, in an order that depends only on their values."""
    return features[:, np.lexsort(features.round(5)[::-1])]


class Centres(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Scores a row by how much nearer it is to the mean of the second class than of the first.

    The number of features is added in, so that one made for a held-out category shows too.
    """

    def fit(self, X: Any, y: Any) -> Self:
        self.classes_ = np.unique(y)
        self.centres_ = [dense(X)[np.asarray(y) == label].mean(axis=0) for label in self.classes_]
        return self

    def decision_function(self, X: Any) -> Array:
        first, second = (np.square(dense(X) - centre).sum(axis=1) for centre in self.centres_)
        return np.asarray(first - second + 0.01 * np.shape(X)[1])

    def predict(self, X: Any) -> Array:
        return np.asarray(self.classes_[(self.decision_function(X) > 0) * 1])


def prepare(
    call: Call, numeric: list[str], categorical: list[str], table: Columns, fitted: int
) -> Any:
    """The features of every row, from a preprocessor that is fitted on the first `fitted`."""
    preprocessor = call.live(numeric, categorical)
    with call.blamed():
        if not is_model(preprocessor):
            return plain(preprocessor)
        twin = clone(preprocessor)
        twin.fit(_frame(table).iloc[:fitted])
        return with_sorted_columns(dense(twin.transform(_frame(table))))


def score_rows(
    call: Call,
    table: Columns,
    index: list[Any],
    label: str,
    splits: Splits,
    dtypes: dict[str, str] | None = None,
) -> Any:
    """`dtypes` names the type of each column that is not to have pandas' usual one."""
    frame = _frame(table, index)
    return call(frame.astype(dtypes) if dtypes else frame, label, Centres(), splits)


def _frame(table: Columns, index: list[Any] | None = None) -> pd.DataFrame:
    return pd.DataFrame(table, index=index)
