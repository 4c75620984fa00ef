"""kernel_scores: the training samples' votes on each new sample."""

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
    Task,
    equals,
    fails_only_when,
    wrong_choices,
)


def scores(
    alpha: Array,
    y: Array,
    b: float,
    K: Array,
    *,
    votes: Callable[[Array, Array], Array] = lambda alpha, y: alpha * y,
    intercept: Callable[[float, Array], float] = lambda b, votes: b,
    finish: Callable[[Array], Any] = lambda scores: scores,
) -> Any:
    return finish(votes(alpha, y) @ K + intercept(b, votes(alpha, y)))


def voting(alpha: list[float], y: list[int], b: float, K: list[list[float]]) -> Case:
    return Case(alpha=np.array(alpha), y=np.array(y), b=b, K=np.array(K))


def large(n: int, m: int) -> Case:
    rng = np.random.RandomState(n)
    alpha, y, K = rng.rand(n), np.resize([1, -1, -1], n), rng.rand(n, m)
    return Case(f"{n} training samples and {m} new ones", alpha=alpha, y=y, b=0.25, K=K)


def draw_voting(draw: Draw) -> Case:
    n, m = draw.integer(2, 5), draw.integer(1, 4)
    y = np.array([1, -1, *draw.array((n - 2,), [1, -1])]) * draw.choice([1, 1.0])
    alpha, b = abs(draw.numbers(n)), draw.choice([0.0, 1.0, -0.75])
    return Case(alpha=alpha, y=y, b=b, K=draw.numbers(n, m))


task = Task(
    "kernel_scores",
    2,
    equals(scores, "The array of scores"),
    hints=(
        "Each column of K belongs to one new sample, and each row to one training sample.",
        "A training sample's vote is its weight times its label. A new sample's score is the sum "
        "of the votes, each multiplied by its entry in that sample's column.",
        "Multiply alpha by y entry by entry, take the matrix product of that with K, and add b.",
    ),
)
task.check(
    "a few new samples",
    Examples(
        voting([2.0, 0.5], [1, -1], 0.25, [[1.0, 0.5], [0.25, 2.0]]),
        voting([1.5, 0.0, 0.5], [-1, 1, 1], -0.75, [[0.5, -1.0], [2.0, 0.25], [1.0, 3.0]]),
        voting([1.0, 3.0], [-1, 1], 0.5, [[0.5], [0.25]]),
        voting([1, 2], [1, -1], 0.5, [[1, 0, 3], [2, 1, -1]]),
        voting([0.75, 0.5], [1, -1], 1.0, [[1, 3], [2, 1]]),
        voting([2e-7, 4e-9], [1, -1], 0.5, [[3e6, 1e6], [1e8, 5e8]]),
        voting([3e-40, 1e-40], [1, -1], 0.5, [[1e40, 2e40], [-1e40, 3e40]]),
        voting([3e40, 1e40], [1, -1], 1 / 3, [[1e-40, 0.0], [-1e-40, 0.0]]),
        voting([3e20, 1e20], [1, -1], -1e40, [[1e20, -2e20], [1e20, 3e20]]),
        voting([3e-20, 1e-20], [1, -1], 1e-40, [[1e-20, -2e-20], [1e-20, 3e-20]]),
        voting([0.0, 0.0], [1, -1], -0.5, [[1.0, 0.5], [0.25, 2.0]]),
        voting([2.0, 2.0], [1, -1], 0.5, [[1.0, 0.25], [1.0, 0.5]]),
        voting([3e9, 1e9], [1, -1], 0.0, [[1.0, 0.5], [0.25, 2.0]]),
        voting([70000, 3], [1, -1], 0.5, [[60000, 1], [2, 2**24 + 1]]),
    ),
)
task.check("any votes", Drawn(draw_voting, 12))
task.check("many samples", Examples(large(1100, 3), large(3, 1100)))

wrong = wrong_choices(task, scores)
wrong(
    "label-left-out",
    "The labels are left out.",
    "alpha is never negative, so without y every sample votes for the positive class.",
    MISSED_IDEA,
    votes=[lambda alpha, y: alpha, lambda alpha, y: alpha * (y == 1)],
)
wrong(
    "weights-left-out",
    "The weights are left out.",
    "Each sample's vote is as large as its alpha.",
    MISSED_IDEA,
    votes=[lambda alpha, y: y, lambda alpha, y: y * (alpha > 0)],
)
wrong(
    "no-intercept",
    "b is left out.",
    "Add it to every score.",
    SLIP,
    intercept=[lambda b, votes: 0],
)
wrong(
    "intercept-subtracted",
    "b is subtracted.",
    "Some books write it that way. Here it is added.",
    CONVENTION,
    intercept=[lambda b, votes: -b],
)
wrong(
    "intercept-inside-sum",
    "b is inside the sum.",
    "It is added once to each score, after the votes have been counted.",
    SLIP,
    intercept=[lambda b, votes: b * len(votes), lambda b, votes: b * votes.sum()],
)
task.acts_like(
    "kernel-transposed",
    "K is read the wrong way round.",
    "Its rows are the training samples, so the sum runs down each column.",
    lambda alpha, y, b, K: K @ (alpha * y) + b,
    lambda alpha, y, b, K: (alpha * y * K).sum(axis=0) + b,
    keeps=CONVENTION,
)
wrong(
    "labels-for-scores",
    "The predicted labels are returned.",
    "The caller wants the scores themselves, whose size says how sure the model is.",
    CONVENTION,
    finish=[np.sign, lambda s: np.where(s > 0, 1, -1), lambda s: np.where(s >= 0, 1, -1)],
)
task.mended_by(
    "extra-axis",
    "The scores have a second axis.",
    "Return a flat array, with one number for each new sample.",
    lambda run: run.giving(np.ravel(run.value)),
    keeps=SLIP,
)
task.proven_by(
    "small-weights-dropped",
    "Small weights are treated as 0.",
    "A small alpha with a large kernel value is still a vote.",
    fails_only_when(lambda alpha, *_: ((alpha > 0) & (alpha < 1e-3)).any()),
    keeps=SLIP,
)
task.proven_by(
    "assumes-square",
    "The code works only when K is square.",
    "There may be more or fewer new samples than training samples.",
    fails_only_when(
        lambda alpha, y, b, K: K.shape[0] != K.shape[1], lambda *case: case[3].shape == (3, 2)
    ),
    keeps=SLIP,
)
task.proven_by(
    "integer-arrays",
    "The code works only on arrays of floats.",
    "An array made like an integer one cannot hold fractions.",
    fails_only_when(lambda alpha, y, b, K: "i" in (alpha.dtype.kind, K.dtype.kind)),
    keeps=SLIP,
)
