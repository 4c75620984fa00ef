"""Margins: the band, the hinge loss, the objective and the samples that hold the boundary."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.course.fits import Array, iris_boundary
from grader.course.rules import FROM_SCRATCH
from grader.engine.cases import Case, Drawn, Examples, Lesson, Variant
from grader.engine.draw import Draw
from grader.engine.expect import as_numbers, numbers, require
from grader.engine.show import show
from grader.engine.task import Exercise, Run, equals

exercise = Exercise("ex09_margins", "Margins", FROM_SCRATCH)
a = np.array
IRIS_CS = (0.01, 1.0, 100.0)


def draw_w(draw: Draw) -> Array:
    w = draw.numbers(draw.integer(1, 5), units=(1.0, 1, 0.25, 0.37, 0.001, 150.0))
    return w if w.any() else w + 2


def draw_samples(draw: Draw, **more: Any) -> Case:
    w, n = draw_w(draw), draw.integer(1, 6)
    b = draw.choice([0.0, 1.0, -2.0, 0.5, -0.25, 3.7])
    return Case(w=w, b=b, X=draw.numbers(n, len(w)), y=draw.array((n,), [1, -1]), **more)


def samples(w: Any, b: float, X: Any, y: Any, **more: float) -> Case:
    return Case(w=a(w), b=b, X=a(X), y=a(y), **more)


def on_iris(more: Callable[[float], dict[str, float]]) -> Callable[[Variant], Iterator[Case]]:
    def build(variant: Variant) -> Iterator[Case]:
        for C in IRIS_CS:
            w, b, X, y = iris_boundary(C)
            yield Case(f"the linear SVM on iris at C={C:g}", w=w, b=b, X=X, y=y, **more(C))

    return build


def margins(w: Array, b: float, X: Array, y: Array) -> Array:
    return a([label * (float(x @ w) + b) for x, label in zip(X, y, strict=True)])


def hinges(w: Array, b: float, X: Array, y: Array) -> Array:
    return a((1 - margins(w, b, X, y)).clip(min=0))


task = exercise.task(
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
        *(Case(w=a(w)) for w in ([3.0, -4.0], [2.0], [-0.5], [1, 2, 2], [0, -7], [1e-5, 0, 2e-5]))
    ),
)
task.check("the width for any w", Drawn(lambda draw: Case(w=draw_w(draw))))
task.check(
    "the bands on iris",
    Lesson(
        lambda variant: [Case(w=iris_boundary(C)[0]) for C in IRIS_CS],
        lambda widths: {"bands": widths},
    ),
)
task.acts_like(
    "half-width",
    "That is half of the band. It reaches from the boundary to one edge, and there is an edge on "
    "each side.",
    lambda w: 1 / np.sqrt(w @ w),
)
task.acts_like(
    "squared-norm",
    "The length of w is still squared. w·w belongs in the objective; a distance needs its root.",
    lambda w: 2 / (w @ w),
)
task.acts_like(
    "wrong-norm",
    "The length of w is not the Euclidean one. Distances here are straight lines, by Pythagoras.",
    lambda w: 2 / abs(w).sum(),
    lambda w: 2 / abs(w).max(),
)

task = exercise.task(
    "hinge_losses",
    2,
    equals(hinges, "The array of losses"),
    bans=("sklearn.metrics.hinge_loss",),
    hints=(
        "A sample pays for how far it falls short of its own edge of the band, and never gains.",
        "y·f(x) is 1 on the sample's own edge. Compute it for all rows, with b inside the product.",
        "Take 1 - y·f(x) for each row, then raise the negative entries to 0, entry by entry.",
    ),
)
task.check(
    "the losses of simple samples",
    Examples(
        samples([1.0], -1.0, [[4.0], [1.5], [2.0]], [1, 1, -1]),
        samples([1.0], 0.5, [[3.0]], [-1]),
        samples([2, -1], 0.5, [[1, 2], [0, 1]], [1, -1]),
        samples([1.0, 1.0], 0.0, [[2.0, 2.0], [3.0, -9.0]], [1, 1]),
    ),
)
task.check("the losses of any samples", Drawn(draw_samples))
task.check("the losses on iris", Lesson(on_iris(lambda C: {})))
task.acts_like(
    "squared-hinge",
    "The losses are squared. The hinge loss grows in a straight line with the shortfall.",
    lambda *case: hinges(*case) ** 2,
)

task = exercise.task(
    "svm_objective",
    2,
    equals(lambda w, b, X, y, C: w @ w / 2 + C * hinges(w, b, X, y).sum(), "The objective"),
    hints=(
        "Two terms pull against each other: one wants a wide band, the other no intrusions.",
        "The first term depends on w alone, not on b. C prices only the second.",
        "Halve w·w, and add C times the total of your hinge_losses: their sum, not their mean.",
    ),
)
task.check(
    "the objective of simple samples",
    Examples(
        samples([2.0], -1.0, [[4.0], [0.75], [2.0]], [1, 1, -1], C=10.0),
        samples([3.0, -4.0], 2.0, [[9.0, 0.0]], [1], C=0.5),
        samples([2, -1], 0.5, [[1, 2], [0, 1]], [1, -1], C=3.0),
    ),
)
task.check(
    "the objective for any samples",
    Drawn(lambda draw: draw_samples(draw, C=draw.choice([1.0, 0.01, 2.5, 100.0]))),
)
task.check("the objective on iris", Lesson(on_iris(lambda C: {"C": C})))


def judge_mask(run: Run) -> None:
    w, b, X, y, tol = run.case.args.values()
    got, array = numbers(run.value, y.shape, "The mask"), as_numbers(run.value)
    boolean = array is not None and array.dtype == bool
    require(boolean, f"The mask should hold True and False, but it is {show(got[:8])}.", "type")
    margin = margins(w, b, X, y)
    # Sums of multiples of 1/1024 are exact, so there the inequality holds as written.
    exact = all((np.multiply(part, 1024) % 1 == 0).all() for part in (w, b, X, tol))
    either = (abs(margin - 1 - tol) <= 1e-9) & (not exact)
    for row in np.flatnonzero((got != (margin <= 1 + tol)) & ~either):
        require(
            False,
            f"Row {row} has y·f(x) = {show(margin[row])}, so with tol = {tol} it should be "
            f"{not got[row]}, but it is {bool(got[row])}.",
        )


task = exercise.task(
    "support_vector_mask",
    2,
    judge_mask,
    essence=lambda run: len(run.value),
    hints=(
        "A sample matters unless it lies safely beyond its own edge of the band.",
        "One number, y·f(x), covers all three cases: on the edge, inside, and on the wrong side.",
        "Compare y·f(x) with 1 + tol for all rows at once. Equality counts.",
    ),
)
task.check(
    "the mask of simple samples",
    Examples(
        samples([1.0], -1.0, [[4.0], [2.0], [1.5], [5.0]], [1, 1, 1, -1], tol=0.001),
        samples([1.0], 0.0, [[1.25], [1.5], [-1.125]], [1, 1, -1], tol=0.25),
        samples([2, -1], 0.5, [[1, 2], [-1, 0], [-1, -1]], [1, -1, -1], tol=0.0),
        samples([1.0], 0.0, [[1.0], [1.000001], [-1.0]], [1, 1, -1], tol=0.0),
    ),
)
task.check(
    "the mask of any samples",
    Drawn(lambda draw: draw_samples(draw, tol=draw.choice([0.0, 0.001, 0.25, 1.0]))),
)
task.check(
    "the flowers that hold the boundary",
    Lesson(
        on_iris(lambda C: {"tol": 1e-3}),
        lambda masks: {"on_or_in_band": [int(np.sum(mask)) for mask in masks]},
    ),
)
