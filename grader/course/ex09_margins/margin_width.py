"""margin_width: the width of the band."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.course.ex09_margins.common import IRIS_CS, draw_w
from grader.course.shared.fits import iris_boundary
from grader.course.shared.large import made_up
from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    SLIP,
    Array,
    Case,
    CaseOptions,
    Drawn,
    Examples,
    RealData,
    Task,
    add_size_limit,
    equals,
    times,
    varied,
)


def width(
    w: Array,
    rise: float = 2,
    weights: slice = slice(None),
    length: Callable[[Array], Any] = np.linalg.norm,
    divide: Callable[[float, Any], Any] = np.divide,
) -> Any:
    """Each keyword is a choice that can go wrong."""
    return divide(rise, length(w[weights]))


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
    Examples(
        *(
            Case(w=np.array(w))
            for w in ([3.0, -4.0], [2.0], [-0.5], [1, 2, 2], [0, -7], [1e-5, 0, 2e-5])
        )
    ),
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
    varied(width, rise=1),
    keeps=CONVENTION,
)
task.acts_like(
    "squared-norm",
    "The length of w is still squared.",
    "w·w belongs in the objective; a distance needs its root.",
    varied(width, length=lambda w: w @ w),
    keeps=CONVENTION,
)
task.acts_like(
    "wrong-norm",
    "The length of w is not the Euclidean one.",
    "Distances here are straight lines, by Pythagoras.",
    varied(width, length=lambda w: abs(w).sum()),
    varied(width, length=lambda w: abs(w).max()),
    varied(width, length=lambda w: np.sqrt(abs(w).sum())),
    varied(width, length=lambda w: np.sqrt(np.mean(w * w))),
    keeps=CONVENTION,
)
task.acts_like(
    "width-inverted",
    "The width grows with w.",
    "A longer w makes f(x) climb faster, so the band gets narrower.",
    # Not variations: together with other mistakes, these match any sum or mean of the weights.
    *(times(np.linalg.norm, factor) for factor in (0.5, 1, 2)),
    lambda w: w @ w / 2,
    keeps=MISSED_IDEA,
)
task.acts_like(
    "two-features-only",
    "The code works only for two features.",
    "w may have any number of entries, and all count.",
    varied(width, length=lambda w: np.hypot(w[0], w[1])),
    keeps=CONVENTION,
)
task.acts_like(
    "summed-before-squaring",
    "The weights are added up with their signs.",
    "Opposite signs then cancel. Square each weight first.",
    varied(width, length=lambda w: abs(w.sum())),
    keeps=CONVENTION,
)
task.acts_like(
    "along-one-axis",
    "Only one of the weights counts.",
    "That measures the band along one axis, at a slant. Its width is measured along w, so every "
    "weight counts.",
    varied(width, length=lambda w: abs(w[0])),
    varied(width, length=lambda w: abs(w[-1])),
    keeps=MISSED_IDEA,
)
task.acts_like(
    "width-per-weight",
    "There is a width for each weight.",
    "The band has only one: first reduce w to its length.",
    varied(width, length=abs),
    varied(width, length=np.square),
    keeps=MISSED_IDEA,
)
task.acts_like(
    "padded-denominator",
    "A small number is added to the length of w.",
    "w is never zero, so there is nothing to guard against, and for a short w the addition "
    "changes the width.",
    *(lambda w, pad=10.0**-n: 2 / (np.sqrt(w @ w) + pad) for n in range(3, 11)),
    *(lambda w, pad=10.0**-n: 2 / np.sqrt(w @ w + pad) for n in range(3, 16)),
    keeps=SLIP,
)
task.acts_like(
    "weight-as-intercept",
    "One of the weights is left out.",
    "Some texts keep the intercept among the weights, but here b is apart, and all of w counts.",
    varied(width, weights=slice(1, None)),
    varied(width, weights=slice(-1)),
    explains=lambda run: len(run["w"]) == 1,
    keeps=CONVENTION,
)
task.acts_like(
    "floor-division",
    "The width is rounded down to a whole number.",
    "// drops the fraction, and / keeps it.",
    varied(width, divide=np.floor_divide),
    keeps=SLIP,
)
task.acts_like(
    "weights-not-squared",
    "The weights are not squared.",
    "The length is the root of the sum of their squares. A square is **, and * 2 only doubles.",
    varied(width, length=lambda w: np.sqrt(2 * w.sum())),
    varied(width, length=lambda w: np.sqrt(w.sum())),
    varied(width, length=np.sum),
    keeps=CONVENTION,
)
add_size_limit(task)
