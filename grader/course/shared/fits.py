"""The lessons' fitted models, whose outputs are the real-data inputs of several tasks."""

from functools import cache
from typing import Any, cast

import numpy as np

from grader.course import data
from grader.course.figures import BEST_C, BEST_GAMMA
from grader.scheme import Array, CaseOptions


def splice_of(options: CaseOptions) -> data.Split:
    return data.splice(cast(data.Edition, options.edition or "bundled"))


def scaled(model: Any) -> Any:
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    return make_pipeline(StandardScaler(), model)


@cache
def best_rbf_scores(options: CaseOptions) -> tuple[Array, Array]:
    """The labels of splice's test set, and the scores that the lesson's winner gives them."""
    from sklearn.svm import SVC

    X, y, X_test, y_test = splice_of(options)
    model = scaled(SVC(C=BEST_C, gamma=BEST_GAMMA)).fit(X, y)
    return np.array(y_test), model.decision_function(X_test)


@cache
def iris_boundary(C: float) -> tuple[Array, float, Array, Array]:
    """w and b of the linear SVM on the petals, and the flowers that it was fitted on."""
    from sklearn.svm import SVC

    X, y, _, _ = data.holdout(*data.iris("petals"))
    model = SVC(kernel="linear", C=C).fit(X, y)
    return np.array(model.coef_[0]), float(model.intercept_[0]), np.array(X), np.array(y)
