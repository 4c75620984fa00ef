"""Margins: the band, the hinge loss and the objective."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.course.fits import Array, iris_boundary
from grader.course.hinge import add_hinge_mistakes, hinges, margins
from grader.course.rules import FROM_SCRATCH
from grader.engine.cases import Case, Drawn, Examples, Lesson, Variant
from grader.engine.draw import Draw
from grader.engine.expect import same
from grader.engine.patterns import fails_only_when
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
    y = draw.array((n,), [1, -1]) * draw.choice([1, 1.0])
    return Case(w=w, b=b, X=draw.numbers(n, len(w)), y=y, **more)


def samples(w: Any, b: float, X: Any, y: Any, **more: float) -> Case:
    return Case(w=a(w), b=b, X=a(X), y=a(y), **more)


def on_iris(more: Callable[[float], dict[str, float]]) -> Callable[[Variant], Iterator[Case]]:
    def build(variant: Variant) -> Iterator[Case]:
        for C in IRIS_CS:
            w, b, X, y = iris_boundary(C)
            yield Case(f"the linear SVM on iris at C={C:g}", w=w, b=b, X=X, y=y, **more(C))

    return build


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
    "That is half of the band. Your distance reaches from the boundary to one edge, and there "
    "is an edge on each side.",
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
    lambda w: 2 / np.sqrt(abs(w).sum()),
    lambda w: 2 / np.sqrt(np.mean(w * w)),
)
task.acts_like(
    "width-inverted",
    "The width grows with w. A longer w makes f(x) climb faster, so the band gets narrower.",
    *(lambda w, factor=factor: factor * np.sqrt(w @ w) for factor in (0.5, 1, 2)),
)
task.acts_like(
    "two-features-only",
    "The code works only for two features. w may have any number of entries, and all count.",
    lambda w: 2 / np.hypot(w[0], w[1]),
)
task.acts_like(
    "summed-before-squaring",
    "The weights are added up before they are squared. Opposite signs then cancel. Square each "
    "weight first.",
    lambda w: 2 / abs(w.sum()),
)
task.acts_like(
    "along-one-axis",
    "The band is measured along one axis. That crosses it at a slant. Its width is measured at "
    "right angles to the boundary, along w, so every weight counts.",
    lambda w: 2 / abs(w[0]),
    lambda w: 2 / abs(w[-1]),
)
task.acts_like(
    "width-per-weight",
    "There is a width for each weight. The band has only one: first reduce w to its length.",
    lambda w: 2 / abs(w),
)
task.acts_like(
    "padded-denominator",
    "A small number is added to the length of w. w is never zero, so there is nothing to guard "
    "against, and for a short w the addition changes the width.",
    *(lambda w, pad=10.0**-n: 2 / (np.sqrt(w @ w) + pad) for n in range(3, 11)),
    *(lambda w, pad=10.0**-n: 2 / np.sqrt(w @ w + pad) for n in range(3, 16)),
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
        samples([1.0], 0.5, [[3.0], [-1.0]], [-1, -1]),
        samples([2, -1], 0.5, [[1, 2], [0, 1]], [1, -1]),
        samples([1.0, 1.0], 0.0, [[2.0, 2.0], [3.0, -9.0]], [1, 1]),
        samples([0.123456], 0.0, [[1.0], [8.1], [-8.0]], [1.0, 1.0, -1.0]),
    ),
)
task.check("the losses of any samples", Drawn(draw_samples))
task.check("the losses on iris", Lesson(on_iris(lambda C: {})))
add_hinge_mistakes(task, lambda losses, *case: losses)
task.acts_like(
    "losses-reduced",
    "The losses are merged into one number. Return one for each sample: the objective adds them.",
    lambda *case: hinges(*case).sum(),
    lambda *case: hinges(*case).mean(),
)
task.acts_like(
    "integer-losses",
    "The losses are cut to whole numbers. An array made in the image of an integer one, such as "
    "y, drops the fraction of whatever is stored in it.",
    lambda w, b, X, y: hinges(w, b, X, y).astype(y.dtype),
    lambda w, b, X, y: hinges(w, b, X, y).astype(X.dtype),
)
task.proven_by(
    "absent-class",
    "The losses go wrong when only one class occurs. The labels are already -1 and +1: use them as "
    "they are, and do not recode them by what turns up.",
    fails_only_when(
        lambda w, b, X, y: len(set(y)) == 1,
        lambda w, b, X, y: len(set(y)) == 1 and len(y) > len(w),
    ),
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


def objective_slip(mistake: str, advice: str, *formulas: Callable[..., Any]) -> None:
    """Each formula takes w, b, the right losses and C."""
    models = (lambda w, b, X, y, C, f=f: f(w, b, hinges(w, b, X, y), C) for f in formulas)
    task.acts_like(mistake, advice, *models)


objective_slip(
    "mean-loss",
    "The losses are averaged. C is the price of each unit of loss, so they are added up.",
    lambda w, b, losses, C: w @ w / 2 + C * losses.mean(),
)
objective_slip(
    "norm-not-halved",
    "The squared norm is not halved. The half changes the balance between the two terms.",
    lambda w, b, losses, C: w @ w + C * losses.sum(),
)
objective_slip(
    "norm-not-squared",
    "The norm of w is not squared. The first term is half of the squared Euclidean length.",
    lambda w, b, losses, C: np.sqrt(w @ w) / 2 + C * losses.sum(),
    lambda w, b, losses, C: np.sqrt(w @ w) + C * losses.sum(),
    lambda w, b, losses, C: abs(w).sum() / 2 + C * losses.sum(),
)
objective_slip(
    "bias-in-norm",
    "The intercept is counted in the norm. b shifts the band without changing its width, so it "
    "costs nothing.",
    lambda w, b, losses, C: (w @ w + b * b) / 2 + C * losses.sum(),
)
objective_slip(
    "misplaced-c",
    "C does not weigh the losses alone. C is the price of intruding: it multiplies the sum of "
    "the losses, and leaves the norm as it is.",
    lambda w, b, losses, C: w @ w / 2 + losses.sum(),
    lambda w, b, losses, C: C * w @ w / 2 + losses.sum(),
    lambda w, b, losses, C: w @ w / 2 / C + losses.sum(),
    lambda w, b, losses, C: C * (w @ w / 2 + losses.sum()),
    lambda w, b, losses, C: w @ w / 2 + losses.sum() / C,
    lambda w, b, losses, C: (w @ w + C * losses.sum()) / 2,
)
add_hinge_mistakes(task, lambda losses, w, b, X, y, C: w @ w / 2 + C * np.sum(losses))
objective_slip(
    "norm-per-sample",
    "The norm is paid once for each sample. There is only one band: its term stays outside the sum "
    "over the samples.",
    lambda w, b, losses, C: len(losses) * (w @ w) / 2 + C * losses.sum(),
)
task.acts_like(
    "hinge-after-sum",
    "The shortfalls are added up before they are cut off at 0. Safe samples then pay for the "
    "others. Each sample's loss is cut off on its own.",
    lambda w, b, X, y, C: w @ w / 2 + C * max(0, (1 - margins(w, b, X, y)).sum()),
)


def off_by_a_factor(term: int) -> Callable[[list[Run]], list[Run]]:
    """One factor on the norm's term (0) or the losses' (1) explains every result."""

    def evidence(runs: list[Run]) -> list[Run]:
        terms = np.array(
            [run.of(lambda *c: (c[0] @ c[0] / 2, c[4] * hinges(*c[:4]).sum())) for run in runs]
        )
        got = np.array([run.value for run in runs], float)
        factor = (got[0] - terms[0, 1 - term]) / terms[0, term]
        explained = same(got, factor * terms[:, term] + terms[:, 1 - term])
        return [run for run in runs if run.failed and explained]

    return evidence


task.proven_by(
    "norm-term-factor",
    "The losses are right, but the norm has the wrong factor. Square the length of w first, then "
    "halve it, and add it.",
    off_by_a_factor(0),
)
task.proven_by(
    "loss-term-factor",
    "The norm's term is right, but the losses have the wrong factor. Their sum is multiplied by C "
    "and nothing else, and is added.",
    off_by_a_factor(1),
)
