"""margin_width: the width of the band."""

import numpy as np

from grader.course.ex09_margins.common import IRIS_CS, draw_w
from grader.course.shared.fits import iris_boundary
from grader.scheme import Case, Drawn, Examples, RealData, Task, equals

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
    RealData(
        lambda options: [Case(w=iris_boundary(C)[0]) for C in IRIS_CS],
        lambda widths: {"bands": widths},
    ),
)
task.acts_like(
    "half-width",
    "That is half of the band.",
    "Your distance reaches from the boundary to one edge, and there is an edge on each side.",
    lambda w: 1 / np.sqrt(w @ w),
)
task.acts_like(
    "squared-norm",
    "The length of w is still squared.",
    "w·w belongs in the objective; a distance needs its root.",
    lambda w: 2 / (w @ w),
)
task.acts_like(
    "wrong-norm",
    "The length of w is not the Euclidean one.",
    "Distances here are straight lines, by Pythagoras.",
    lambda w: 2 / abs(w).sum(),
    lambda w: 2 / abs(w).max(),
    lambda w: 2 / np.sqrt(abs(w).sum()),
    lambda w: 2 / np.sqrt(np.mean(w * w)),
)
task.acts_like(
    "width-inverted",
    "The width grows with w.",
    "A longer w makes f(x) climb faster, so the band gets narrower.",
    *(lambda w, factor=factor: factor * np.sqrt(w @ w) for factor in (0.5, 1, 2)),
)
task.acts_like(
    "two-features-only",
    "The code works only for two features.",
    "w may have any number of entries, and all count.",
    lambda w: 2 / np.hypot(w[0], w[1]),
)
task.acts_like(
    "summed-before-squaring",
    "The weights are added up before they are squared.",
    "Opposite signs then cancel. Square each weight first.",
    lambda w: 2 / abs(w.sum()),
)
task.acts_like(
    "along-one-axis",
    "The band is measured along one axis.",
    "That crosses it at a slant. Its width is measured at right angles to the boundary, along w, "
    "so every weight counts.",
    lambda w: 2 / abs(w[0]),
    lambda w: 2 / abs(w[-1]),
)
task.acts_like(
    "width-per-weight",
    "There is a width for each weight.",
    "The band has only one: first reduce w to its length.",
    lambda w: 2 / abs(w),
)
task.acts_like(
    "padded-denominator",
    "A small number is added to the length of w.",
    "w is never zero, so there is nothing to guard against, and for a short w the addition "
    "changes the width.",
    *(lambda w, pad=10.0**-n: 2 / (np.sqrt(w @ w) + pad) for n in range(3, 11)),
    *(lambda w, pad=10.0**-n: 2 / np.sqrt(w @ w + pad) for n in range(3, 16)),
)
