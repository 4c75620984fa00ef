"""Fit and question a model that the student has built."""

import copy
import warnings
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from grader.calling.call import Call
from grader.calling.plain_data import plain
from grader.course.drivers.datasets import Array
from grader.course.drivers.estimators import steps_of


def warm_up() -> None:
    """scikit-learn prepares much on first use. Once here is cheaper than once for each student."""
    X, y = np.eye(4), np.array([0, 1, 0, 1])
    for _ in range(3):
        clone(make_pipeline(StandardScaler())).fit_transform(X)
        model = clone(make_pipeline(SVC())).fit(X, y)
        copy.deepcopy(model).decision_function(X)
        model.score(X, y)


def use(call: Call, C: float, gamma: float, X: Array, y: Array, rows: Array, labels: Array) -> Any:
    """The decision scores of `rows`, or whatever was returned in place of a model."""
    model = call.live(C, gamma)
    with call.blamed():
        if not hasattr(model, "fit") or isinstance(model, type):
            return plain(model)
        originals = X, y, rows, rows, rows, labels
        given = [array.copy() for array in originals]
        with warnings.catch_warnings(record=True, action="always") as raised:
            call.seen["returns_itself"] = model.fit(*given[:2]) is model
        call.seen["unconverged"] = any(one.category is ConvergenceWarning for one in raised or [])
        scores = plain(model.decision_function(given[2]))
        call.seen["predicted"] = plain(model.predict(given[3]))
        call.seen["accuracy"] = plain(model.score(*given[4:]))
    if any((old != new).any() for old, new in zip(originals, given, strict=True)):
        call.broke.append(("changed-input", "an array given to the model"))
    return scores


def reuse(
    call: Call, C: float, gamma: float, X: Array, y: Array, rows: Array, labels: Array
) -> Any:
    """The same scores, from a model that is refitted and copied while another one is in use."""
    model = call.live(C, gamma)
    with call.blamed():
        if not hasattr(model, "fit") or isinstance(model, type):
            return plain(model)
        call.seen["steps"] = steps_of(model)
        try:
            model.predict(rows.copy())
            call.seen["fitted_already"] = True
        except Exception:
            call.seen["fitted_already"] = False
        model.fit(X[::-1] * 3 + 5, y.copy())
        model.fit(X.copy(), y.copy())
        scores = plain(model.decision_function(rows.copy()))
        call.seen["deep copy"] = plain(copy.deepcopy(model).decision_function(rows.copy()))
        twin = clone(model)
        twin.fit(X.copy(), y.copy())
        call.seen["clone"] = plain(twin.decision_function(rows.copy()))
        other = call.target(gamma=gamma, C=C)
        call.seen["new"] = other is not model
        other.fit(X * 2 - 7, y[::-1].copy())
        call.seen["afterwards"] = plain(model.decision_function(rows.copy()))
    return scores


def accuracy(
    call: Call, C: float, gamma: float, X: Array, y: Array, rows: Array, labels: Array
) -> Any:
    model = call.live(C, gamma)
    with call.blamed():
        return plain(model.fit(X, y).score(rows, labels))
