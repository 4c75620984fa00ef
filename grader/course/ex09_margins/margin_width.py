"""margin_width: the width of the band."""

from typing import Any

import numpy as np
from numpy.linalg import norm

from grader.course.ex09_margins.common import IRIS_CS, draw_w
from grader.course.shared.fits import iris_boundary
from grader.course.shared.large import made_up
from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    Case,
    CaseOptions,
    Drawn,
    Examples,
    RealData,
    Task,
    equals,
)

SIMPLE: list[Any] = [[3.0, -4.0], [2.0], [-0.5], [1, 2, 2], [0, -7], [1e-5, 0, 2e-5]]
CANCELLING: list[Any] = [[1, -1], [0.5, 0.5, -1.0]]
EXTREME: list[Any] = [[3e-100, -4e-100], [-3e100, 4e100], [60000, -80000]]

# One weight on each side of a round number, below which code may take a weight for noise.
STRADDLING = [[2 * 10.0**-power, 0.9 * 10.0**-power] for power in range(2, 13)]


def real_and_long(options: CaseOptions) -> list[Case]:
    long = Case("1100 made-up weights", w=made_up(1, 1100)[0] / 16)
    return [*(Case(w=iris_boundary(C)[0]) for C in IRIS_CS), long]


task = Task(
    "margin_width",
    2,
    equals(lambda w: 2 / np.sqrt(w @ w), "The width"),
    hints=(
        "The band lies between the lines f(x) = -1 and f(x) = +1. How far apart are they?",
        "Walk along w: each unit of distance raises f by the Euclidean length of w.",
        "f has to rise by 2 to cross the band, so divide that rise by the length of w.",
    ),
)
task.check(
    "the width of simple bands",
    Examples(*(Case(w=np.array(w)) for w in SIMPLE + CANCELLING + EXTREME + STRADDLING)),
)
task.check("the width for any w", Drawn(lambda draw: Case(w=draw_w(draw))))
task.check(
    "the bands on iris",
    RealData(real_and_long, lambda widths: {"bands": widths[: len(IRIS_CS)]}),
)
task.acts_like(
    "half-width",
    "That is half of the band.",
    "Your distance reaches from the boundary to one edge, and there is an edge on each side.",
    lambda w: 1 / norm(w),
    keeps=CONVENTION,
    caps=True,
)
task.acts_like(
    "squared-norm",
    "The length of w is still squared.",
    "w·w belongs in the objective; a distance needs its root.",
    lambda w: 2 / (w @ w),
    lambda w: 1 / (w @ w),
    keeps=CONVENTION,
)
task.acts_like(
    "wrong-norm",
    "The length of w is not the Euclidean one.",
    "Distances here are straight lines, by Pythagoras.",
    lambda w: 2 / abs(w).sum(),
    lambda w: 2 / abs(w).max(),
    lambda w: 2 / np.sqrt(abs(w).sum()),
    lambda w: 2 / np.sqrt(np.mean(w * w)),
    keeps=CONVENTION,
)
task.acts_like(
    "width-inverted",
    "The width grows with w.",
    "A longer w makes f(x) climb faster, so the band gets narrower.",
    lambda w: norm(w) / 2,
    lambda w: 2 * norm(w),
    keeps=MISSED_IDEA,
)
task.acts_like(
    "summed-before-squaring",
    "The weights are added up with their signs.",
    "Opposite signs then cancel. Square each weight first.",
    lambda w: 2 / abs(w.sum()),
    keeps=CONVENTION,
)
task.acts_like(
    "along-one-axis",
    "Only one of the weights counts.",
    "That measures the band along one axis, at a slant. Its width is measured along w, so every "
    "weight counts.",
    lambda w: 2 / abs(w[0]),
    lambda w: 2 / abs(w[-1]),
    keeps=MISSED_IDEA,
)
task.acts_like(
    "weights-not-squared",
    "The weights are not squared.",
    "The length is the root of the sum of their squares. A square is **, and * 2 only doubles.",
    lambda w: 2 / np.sqrt(2 * w.sum()),
    lambda w: 2 / np.sqrt(w.sum()),
    keeps=CONVENTION,
)
