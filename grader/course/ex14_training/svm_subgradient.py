"""svm_subgradient: any slope of the SVM objective."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    SLIP,
    TOLERANCE,
    Array,
    Case,
    Draw,
    Drawn,
    Examples,
    Run,
    Task,
    expect,
    fails_only_when,
    listing,
    numbers,
    parts,
    require,
    same,
    show,
    wrong_choices,
)


def on_edge(w: Array, b: float, X: Array, y: Array, C: float) -> Array:
    """Which samples lie on the edge of the band, as far as rounding lets anyone tell."""
    return np.asarray(abs(y * (X @ w + b) - 1) <= 1e-12 * (abs(X) @ abs(w) + abs(b)))


def slope(
    w: Array,
    b: float,
    X: Array,
    y: Array,
    C: float,
    *,
    edge: float = 1,
    price: Callable[[float, int], tuple[float, float]] = lambda C, n: (C, C),
    labels: Callable[[Array], tuple[Array, Array]] = lambda y: (y, y),
    norm: Callable[[Array, int], Any] = lambda w, n: w,
    norm_of_b: int = 0,
) -> list[Any] | None:
    """[grad_w, grad_b], or None at a corner. `price` and `labels` give one for each of the two."""
    margins = y * (X @ w + b)
    if (abs(margins - edge) <= 1e-12 * (abs(X) @ abs(w) + abs(b))).any():
        return None
    for_w, for_b = (
        -c * (margins < edge) * s for c, s in zip(price(C, len(y)), labels(y), strict=True)
    )
    return [norm(w, len(y)) + for_w @ X, norm_of_b * b + for_b.sum()]


def slopes_at_corner(w: Array, b: float, X: Array, y: Array, C: float) -> tuple[Array, Array]:
    """The slope without the samples on the edge, and a row for the pull of each of those."""
    pulls, edge = -C * y[:, None] * np.column_stack([X, np.ones(len(y))]), on_edge(w, b, X, y, C)
    return np.append(w, 0) + pulls[(y * (X @ w + b) < 1) & ~edge].sum(axis=0), pulls[edge]


def read(run: Run) -> list[Array]:
    grad_w, grad_b = parts(run.value, "grad_w", "grad_b")
    return [numbers(grad_w, run["w"].shape, "grad_w"), numbers(grad_b, (), "grad_b")]


def judge_slope(run: Run) -> None:
    grad_w, grad_b = read(run)
    if only := run.of(slope):
        if not same([grad_w, grad_b], only):  # only the whole allows for terms that cancel
            expect(grad_w, only[0], "grad_w")
            expect(grad_b, only[1], "grad_b")
            expect([grad_w, grad_b], only)
        return
    from scipy.optimize import lsq_linear

    got, (without, pulls) = np.append(grad_w, grad_b), run.of(slopes_at_corner)
    rest = np.clip(np.nan_to_num(got - without), -1e12, 1e12)
    nearest = without + lsq_linear(pulls.T, rest, (0, 1), method="bvls").x @ pulls
    edge = listing("sample", np.flatnonzero(run.of(on_edge)))
    require(
        (abs(got - nearest) <= TOLERANCE * (abs(without) + abs(pulls).sum(axis=0)).max()).all(),
        f"grad_w = {show(grad_w)} with grad_b = {show(grad_b)} is no subgradient. Without {edge}, "
        f"on the edge, they are {show(without[:-1])} and {show(without[-1])}. Each such sample may "
        "add from none to all of its pull, to both.",
    )


def at(w: list[float], b: float, X: list[list[float]], y: list[int], C: float) -> Case:
    return Case(w=np.array(w), b=b, X=np.array(X), y=np.array(y), C=C)


def large(n: int, d: int) -> Case:
    rng = np.random.RandomState(n)
    w, X, y = rng.normal(size=d) / d**0.5, rng.normal(size=(n, d)), np.resize([1, -1, -1], n)
    return Case(f"{n} samples with {d} features", w=w, b=0.25, X=X, y=y, C=0.5)


def draw_point(draw: Draw) -> Case:
    n, d = draw.integer(0, 5), draw.integer(1, 3)
    y = np.array([1, -1, *draw.array((n,), [1, -1])]) * draw.choice([1, 1.0])
    w, b, X = draw.numbers(d), draw.choice([0.0, 1.0, -0.75, 2.5]), draw.numbers(n + 2, d)
    return Case(w=w, b=b, X=X, y=y, C=draw.choice([1.0, 0.3, 10.0]))


POINTS = [[3.0, -1.0], [0.5, 1.0], [1.0, -2.5], [-4.0, 1.5], [0.25, 2.0]]
task = Task(
    "svm_subgradient",
    3,
    judge_slope,
    definition=slope,
    invariant=lambda run: run.of(slope) is None or read(run),
    hints=(
        "The objective is a sum, so its slope is the sum of the slopes of its terms.",
        "The slope of w·w / 2 is w. A sample's hinge loss is flat where y·(w·x + b) is above 1, "
        "and below that it is the straight line 1 - y·(w·x + b).",
        "Pick out the samples whose y·(w·x + b) is below 1. Each adds -C·y·x to the slope for w, "
        "which starts from w itself, and -C·y to the slope for b, which starts from 0.",
    ),
)
task.check(
    "the gradient, where there is one",
    Examples(
        at([0.5], 0.25, [[1.0], [3.0], [-4.0]], [1, 1, -1], 3.0),
        at([0.5, -1.5], 0.75, POINTS, [1, 1, -1, -1, 1], 2.0),
        at([2.0], -0.5, [[1.5], [-1.0]], [1, -1], 3.0),
        at([0.0, 0.0], 0.0, POINTS[:3], [1, -1, -1], 0.5),
        at([0.0], 2.0, [[1.0], [-2.0]], [1, -1], 1.0),
        at([1, -2], 0.5, [[1, 1], [3, 0], [0, 2]], [1, -1, 1], 0.3),
        at([2], -0.75, [[0], [1], [-1]], [-1, 1, -1], 0.3),
        at([2], 1.5, [[0], [-0.875], [-1]], [1, -1, 1], 0.3),
        at([0.75], 0.5, [[1], [-1], [0]], [1, -1, 1], 0.3),
        at([1.0], 0.0, [[0.99999], [1.00001], [-3.0]], [1, 1, -1], 2.0),
        at([1.0], 0.0, [[1 - 1e-11], [-1 - 1e-11]], [1, -1], 1 / 3),
        at([1.0, -1.0], 0.5, [[1.0, 2.0], [2.0, -2.0], [0.0, 0.0]], [1, -1, 1], 2.0),
        at([3e-30, 0.0], 0.25, POINTS[:3], [1, 1, -1], 1e-30),
        at([1e-30], 0.25, [[3e30], [5e29], [2e29], [-1e29]], [1, 1, -1, -1], 1e30),
        at([3e30, -2e30], 0.25, [[1e-30, 0.0], [0.0, 1e-30]], [1, -1], 3.0),
        at([1e-30], 0.5, [[3e-30], [1e-30], [-4e-30]], [1, 1, -1], 2.0),
        at([1e20], -3e30, [[2e10], [4e10], [5e10], [-1e10]], [1, -1, -1, -1], 1e10),
    ),
)
task.check(
    "a subgradient at a corner",
    Examples(
        at([1.0], -1.0, [[2.0], [-3.0]], [1, -1], 2.0),
        at([0.5, 1.0], 0.5, [[1.0, 0.0], [-1.0, -1.0], [3.0, -1.0], [1.0, 2.0]], [1, -1, 1, -1], 4),
    ),
)
task.check("the slope anywhere", Drawn(draw_point, 15))
task.check("many samples or features", Examples(large(1100, 2), large(6, 1100)))

wrong = wrong_choices(task, slope)
task.acts_like(
    "intercept-subtracted",
    "That is the slope for the score w·x - b.",
    "Some books write it that way. Here b is added.",
    lambda w, b, X, y, C: slope(w, -b, X, y, C, labels=lambda y: (y, -y)),
    keeps=CONVENTION,
)
task.acts_like(
    "descent-direction",
    "That is the way downhill, which is minus the slope.",
    "A gradient points uphill. Whoever takes the step subtracts it.",
    lambda *case: slope(*case, labels=lambda y: (-y, -y), norm=lambda w, n: -w),
    keeps=CONVENTION,
)
task.acts_like(
    "c-on-the-norm",
    "C weighs the norm.",
    "Some books put their constant there, and call it lambda. C is the price of the hinge losses.",
    lambda w, b, X, y, C: slope(w, b, X, y, 1, norm=lambda w, n: C * w),
    lambda w, b, X, y, C: slope(w, b, X, y, 1, norm=lambda w, n: w / C),
    keeps=CONVENTION,
)
wrong(
    "hinge-sign",
    "The slope of the hinge loss has the wrong sign.",
    "The loss is 1 minus y·(w·x + b), and the minus carries over to the slopes for both w and b.",
    SLIP,
    labels=[lambda y: (-y, -y), lambda y: (y, -y), lambda y: (-y, y)],
)
wrong(
    "norm-term-wrong",
    "The slope of w·w / 2 is missing or wrong.",
    "It is w itself, counted once, even when no sample has a loss: the half cancels the 2 from the "
    "square.",
    CONVENTION,
    norm=[lambda w, n: 2 * w, lambda w, n: 0, lambda w, n: w / 2, lambda w, n: n * w],
)
wrong(
    "mean-for-sum",
    "The samples are averaged.",
    "Some books do that. This objective adds the hinge losses up, and so does its slope.",
    CONVENTION,
    price=[lambda C, n: (C / n, C / n), lambda C, n: (C, C / n), lambda C, n: (C / n, C)],
)
wrong(
    "c-left-out",
    "C is left out.",
    "It multiplies the hinge losses, so it multiplies their slopes, for both w and b.",
    SLIP,
    price=[lambda C, n: (1, 1), lambda C, n: (C, 1), lambda C, n: (1, C)],
)
wrong(
    "every-sample-pulls",
    "Samples that are clear of the band pull too.",
    "Their hinge loss is flat at 0, so they add nothing to the slope.",
    MISSED_IDEA,
    caps=True,
    edge=[np.inf],
)
wrong(
    "only-errors-pull",
    "Only the misclassified samples pull.",
    "That is the perceptron. A sample on the right side still has a loss while it is in the band.",
    MISSED_IDEA,
    caps=True,
    edge=[0],
)
wrong(
    "label-left-out",
    "The label is missing from a sample's pull.",
    "The two classes pull in opposite directions, on w and on b.",
    CONVENTION,
    labels=[lambda y: (y * y, y * y), lambda y: (y, y * y), lambda y: (y * y, y)],
)
wrong(
    "intercept-penalised",
    "b is treated as a part of the norm.",
    "Only w sets the width of the band. The slope for b comes from the hinge losses alone.",
    CONVENTION,
    norm_of_b=[1],
)
task.proven_by(
    "integer-arrays",
    "The code works only when w holds floats.",
    "A copy of an integer array, or zeros_like of one, cannot hold fractions.",
    fails_only_when(lambda w, *_: w.dtype.kind == "i"),
    keeps=SLIP,
)
task.proven_by(
    "corner-mishandled",
    "A sample exactly on the edge is handled wrongly.",
    "It may count or not, but use one and the same choice of samples for grad_w and grad_b.",
    fails_only_when(lambda *case: on_edge(*case).any()),
    keeps=SLIP,
)
task.once_shows(
    "labels-along-columns",
    "The labels are multiplied along the wrong axis.",
    "In y * X, NumPy lines y up with the columns. Each row needs its own label: y[:, None] * X, or "
    "y @ X for the sum.",
    lambda run: (
        run.error
        and re.search(r"shapes \((\d+),\) \(\1,\d+\)|\((\d+),\d+\) \(\2,\)", run.error.message)
    ),
    explains=lambda run: True,
    keeps=SLIP,
)
