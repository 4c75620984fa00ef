"""svm_subgradient: any slope of the SVM objective."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    SLIP,
    Array,
    Case,
    Draw,
    Drawn,
    Examples,
    Run,
    Task,
    add_size_limit,
    close,
    expect,
    fails_only_when,
    listing,
    numbers,
    parts,
    require,
    show,
    varied,
    wrong_choices,
)


def on_edge(w: Array, b: float, X: Array, y: Array, C: float) -> Array:
    return np.asarray(abs(y * (X @ w + b) - 1) < 1e-9)


def slope(
    w: Array,
    b: float,
    X: Array,
    y: Array,
    C: float,
    *,
    intercept: float = 1,
    intrusion: Callable[[Array, Array], Array] = lambda y, scores: 1 - y * scores,
    squared: float = 0,
    price: Callable[[float, int], tuple[float, float, float]] = lambda C, n: (1, C, C),
    norm: Callable[[Array, int], Any] = lambda w, n: w,
    signs: tuple[int, int] = (1, 1),
    labelled: tuple[int, int] = (1, 1),
    grad_b: Callable[[float, float], float] = lambda found, b: found,
    overall: int = 1,
) -> Array | None:
    """grad_w and then grad_b, or None at a corner. `price` weighs w, and the two sums."""
    depth = intrusion(y, X @ w + intercept * b)
    if (abs(depth) < 1e-9).any():
        return None
    pull = (depth > 0) * (squared * depth if squared else 1.0)
    of_norm, of_w, of_b = price(C, len(y))
    by_w = of_norm * norm(w, len(y)) - signs[0] * of_w * (pull * y ** labelled[0]) @ X
    by_b = grad_b(-signs[1] * of_b * np.sum(pull * y ** labelled[1]), b)
    return np.append(overall * by_w, overall * by_b)


def read(run: Run) -> Array:
    grad_w, grad_b = parts(run.value, "grad_w", "grad_b")
    return np.append(numbers(grad_w, run["w"].shape, "grad_w"), numbers(grad_b, (), "grad_b"))


def judge_slope(run: Run) -> None:
    got, only = read(run), run.of(slope)
    if only is not None:
        expect(got[:-1], only[:-1], "grad_w")
        expect(got[-1], only[-1], "grad_b")
        return
    from scipy.optimize import lsq_linear

    (w, b, X, y, C), edge = run.case.args.values(), run.of(on_edge)
    pulls = -C * y[:, None] * np.column_stack([X, np.ones(len(y))])
    without = np.append(w, 0) + pulls[(y * (X @ w + b) < 1) & ~edge].sum(axis=0)
    rest = np.clip(np.nan_to_num(got - without), -1e12, 1e12)
    shares = lsq_linear(pulls[edge].T, rest, (0, 1), method="bvls").x
    require(
        close(got, without + shares @ pulls[edge]).all(),
        f"grad_w = {show(got[:-1])} with grad_b = {show(got[-1])} is no subgradient. Without "
        f"{listing('sample', np.flatnonzero(edge))}, on the edge, they are {show(without[:-1])} "
        f"and {show(without[-1])}. Each such sample may add from none to all of its pull, to both.",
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
        at([1, -2], 0.5, [[1, 1], [3, 0], [0, 2]], [1, -1, 1], 0.3),
        at([1.0], 0.0, [[0.99999], [1.00001], [-3.0]], [1, 1, -1], 2.0),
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

wrong = wrong_choices(task, slope, view=read)
task.acts_like(
    "intercept-subtracted",
    "That is the slope for the score w·x - b.",
    "Some books write it that way. Here b is added.",
    varied(slope, intercept=-1, signs=(1, -1)),
    view=read,
    keeps=CONVENTION,
)
wrong(
    "descent-direction",
    "That is the way downhill, which is minus the slope.",
    "A gradient points uphill. Whoever takes the step subtracts it.",
    CONVENTION,
    overall=[-1],
)
wrong(
    "hinge-sign",
    "The slope of the hinge loss has the wrong sign.",
    "The loss is 1 minus y·(w·x + b), and the minus carries over to the slopes for both w and b.",
    SLIP,
    signs=[(-1, -1), (1, -1), (-1, 1)],
)
wrong(
    "no-norm-term",
    "The slope of w·w / 2 is missing.",
    "It is what keeps the band wide, and it is there even when no sample has a loss.",
    CONVENTION,
    norm=[lambda w, n: 0],
)
wrong(
    "norm-term-wrong",
    "The slope of w·w / 2 is not right.",
    "It is w itself, counted once: the half cancels the 2 from the square.",
    CONVENTION,
    norm=[
        lambda w, n: 2 * w,
        lambda w, n: w / 2,
        lambda w, n: n * w,
        lambda w, n: np.sign(w),
        lambda w, n: w / (np.linalg.norm(w) or 1),
    ],
)
wrong(
    "mean-for-sum",
    "The samples are averaged.",
    "Some books do that. This objective adds the hinge losses up, and so does its slope.",
    CONVENTION,
    price=[
        lambda C, n: (1, C / n, C / n),
        lambda C, n: (1 / n, C / n, C / n),
        lambda C, n: (1, C, C / n),
        lambda C, n: (1, C / n, C),
    ],
)
wrong(
    "c-left-out",
    "C is left out.",
    "It multiplies the hinge losses, so it multiplies their slopes, for both w and b.",
    SLIP,
    price=[lambda C, n: (1, 1, 1), lambda C, n: (1, C, 1), lambda C, n: (1, 1, C)],
)
wrong(
    "c-on-the-norm",
    "C weighs the norm.",
    "Some books put their constant there, and call it lambda. C is the price of the hinge losses.",
    CONVENTION,
    price=[
        lambda C, n: (C, 1, 1),
        lambda C, n: (1 / C, 1, 1),
        lambda C, n: (C, C, C),
        lambda C, n: (C, 1 / n, 1 / n),
        lambda C, n: (1 / C, 1 / n, 1 / n),
    ],
)
wrong(
    "every-sample-pulls",
    "Samples that are clear of the band pull too.",
    "Their hinge loss is flat at 0, so they add nothing to the slope.",
    MISSED_IDEA,
    intrusion=[lambda y, scores: np.ones(len(y))],
)
wrong(
    "only-errors-pull",
    "Only the misclassified samples pull.",
    "That is the perceptron. A sample on the right side still has a loss while it is in the band.",
    MISSED_IDEA,
    intrusion=[lambda y, scores: -y * scores],
)
wrong(
    "wrong-samples-pull",
    "The wrong samples are picked.",
    "A sample has a loss when its label times its score is below 1.",
    CONVENTION,
    intrusion=[
        lambda y, scores: y * scores - 1,
        lambda y, scores: 1 - scores,
        lambda y, scores: 1 - abs(scores),
    ],
)
wrong(
    "intercept-misused",
    "The scores do not have + b in them.",
    "A sample's score is w·x + b, and the label multiplies all of that.",
    CONVENTION,
    intercept=[0, -1],
)
wrong(
    "squared-hinge",
    "That is the slope of the squared hinge.",
    "The plain hinge is straight, so a sample pulls equally hard however deep it lies.",
    CONVENTION,
    squared=[2, 1],
)
wrong(
    "label-left-out",
    "The label is missing from a sample's pull.",
    "The two classes pull in opposite directions, on w and on b.",
    CONVENTION,
    labelled=[(0, 0), (1, 0), (0, 1)],
)
wrong(
    "intercept-penalised",
    "b is treated as a part of the norm.",
    "Only w sets the width of the band. The slope for b comes from the hinge losses alone.",
    CONVENTION,
    grad_b=[lambda found, b: found + b],
)
wrong(
    "no-slope-for-b",
    "grad_b is always 0.",
    "b is not in the norm, but it is in every hinge loss.",
    CONVENTION,
    grad_b=[lambda found, b: 0],
)
task.mended_by(
    "swapped-results",
    "The result is (grad_b, grad_w).",
    "The slope for w comes first.",
    lambda run: run.giving(run.value[::-1]),
    keeps=CONVENTION,
)
task.mended_by(
    "one-array",
    "The two slopes are joined in one array.",
    "Return the pair: an array for w, and a number for b.",
    lambda run: run.giving([numbers(run.value, (None,))[:-1], run.value[-1]]),
    keeps=CONVENTION,
)
task.mended_by(
    "not-summed",
    "grad_b has an entry for each sample.",
    "There is one b, so add the samples' pulls up.",
    lambda run: run.giving([run.value[0], float(np.sum(run.value[1]))]),
    keeps=SLIP,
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
task.proven_by(
    "nobody-pulls",
    "The code fails when no sample has a loss.",
    "The slope is then that of the norm alone: w, and 0 for b.",
    fails_only_when(lambda w, b, X, y, C: (y * (X @ w + b) >= 1).all()),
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
add_size_limit(task)
