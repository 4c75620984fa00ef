"""The questions' pinned-down set-ups, shared by the experiments and the answer key."""

from typing import Any

import numpy as np

from grader.course import data
from grader.course.shared.fits import scaled
from grader.scheme import Array

SPREAD_ROWS, RARE_ROWS, SPREAD_SEEDS = 300, 15, 40
SPREAD_C, SPREAD_GAMMA = 1.0, 0.01
MAX_FPR = 0.01
IRIS_CS, IRIS_SEEDS, EDGE_TOL = (0.01, 0.1, 1.0, 10.0, 100.0), range(20), 1e-3
FLAVANOIDS = 6  # their column among the wines' measurements
WINE_GAMMAS = (0.3, 1.0, 3.0, 10.0, 100.0, 1000.0)


def spread_sample(edition: data.Edition, rare: bool) -> tuple[Array, Array]:
    """The first training rows of splice: as they come, or with the class +1 thinned out."""
    X, y, _, _ = data.splice(edition)
    rows = np.arange(SPREAD_ROWS)
    if rare:
        common = np.flatnonzero(y != 1)[: SPREAD_ROWS - RARE_ROWS]
        rows = np.union1d(common, np.flatnonzero(y == 1)[:RARE_ROWS])
    return X[rows], y[rows]


def spam_model() -> Any:
    from sklearn.linear_model import LogisticRegression

    return scaled(LogisticRegression(max_iter=1000))


def iris_candidates() -> tuple[dict[str, Any], dict[str, Any]]:
    """The linear models and the RBF models of the contest, by name."""
    from sklearn.svm import SVC

    linear = {f"C={C:g}": scaled(SVC(kernel="linear", C=C)) for C in IRIS_CS}
    pairs = [(C, gamma) for C in IRIS_CS[1:] for gamma in (0.01, 0.1, 1.0, 10.0)]
    return linear, {f"C={C:g}, gamma={g:g}": scaled(SVC(C=C, gamma=g)) for C, g in pairs}


def wines_by_flavanoids() -> tuple[Array, Array]:
    """Cultivar 2 (+1) against the other two (-1), by one measurement."""
    X, cultivar = data.wine()
    return X[:, [FLAVANOIDS]], np.where(cultivar == 1, 1, -1)


def flavanoids() -> data.Split:
    return data.holdout(*wines_by_flavanoids())
