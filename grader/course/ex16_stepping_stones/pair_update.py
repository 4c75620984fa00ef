"""pair_update: one move of sequential minimal optimisation."""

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
    wrong_choices,
)


def moved(
    alpha: Array,
    y: Array,
    K: Array,
    C: float,
    i: int,
    j: int,
    *,
    bounds: str = "together",
    least: float = -np.inf,
    if_flat: float = 1,
    votes: bool = False,
) -> Array:
    way = np.zeros(len(y))
    way[[i, j]] = y[i], -y[j]
    gain, bend = way @ (1 - y * (K @ (alpha * y))), K[i, i] + K[j, j] - 2 * K[i, j]
    step = max(gain / bend if bend else if_flat * C * np.sign(gain), least)
    if bounds == "together":
        for k in (i, j):
            step = np.clip(step, *sorted([-alpha[k] * way[k], (C - alpha[k]) * way[k]]))
    new = np.clip(alpha + step * way, 0, C) if bounds == "apart" else alpha + step * way
    return np.asarray(new * y if votes else new)


def pair(alpha: Any, y: Any, points: Any, C: float, i: int = 0, j: int = 1) -> Case:
    """A case whose K is the linear kernel of these points, each a number or a row."""
    X = np.reshape(points, (len(y), -1)) * 1.0
    return Case(alpha=np.array(alpha, float), y=np.array(y), K=X @ X.T, C=C, i=i, j=j)


def draw_pair(draw: Draw) -> Case:
    n, C = draw.integer(2, 5), draw.choice([1.0, 0.3, 10.0])
    i = draw.integer(0, n - 1)
    j = (i + draw.integer(1, n - 1)) % n
    y, X = draw.array((n,), [1, -1]), draw.numbers(n, 2, units=[1.0, 0.25])
    if (X[i] == X[j]).all():
        y[j] = -y[i]
    return pair(C * draw.array((n,), [0, 1, 0.5, 0.25, 0.9]), y, X, C, i, j)


task = Task(
    "pair_update",
    3,
    equals(moved, "The array of weights"),
    hints=(
        "Work with the votes, alpha * y. If vote i rises by t and vote j falls by t, their sum is "
        "kept, and only t is left to choose.",
        "Find the t at the top of the parabola. Then ask how far each of the two votes can move "
        "that way: a vote lies from 0 to C if its label is +1, and from -C to 0 if it is -1.",
        "Each vote allows a range of t. Clip t to both ranges, move both votes by that same t, and "
        "multiply by y to get weights again. If the divisor is 0, go as far as the bounds allow.",
    ),
)
task.check(
    "moves in both directions, with and without a bound",
    Examples(
        pair([0, 0], [1, -1], [1, -1], 10.0),
        pair([0.5, 0.25, 0.25], [1, -1, -1], [0.5, 0, 2], 1.0),
        pair([2, 2], [1, -1], [1, -1], 10.0),
        pair([0.5, 0.25, 0.75], [1, 1, -1], [2, 1, -1], 1.0),
        pair([0.25, 0.5, 0.75], [-1, -1, 1], [-1, -3, 1], 1.0, 1, 0),
        pair([0.5, 0.25], [1, -1], [2, 2], 1.0),
        pair([0.5, 0.25], [-1, 1], [2, 2], 1.0),
        pair([0, 0], [1, -1], [1e-3, -1e-3], 1e6),
        pair([0, 0], [1, -1], [1e10, -1e10], 1.0),
        pair([0, 0], [1, -1], [1, -1], 1e-20),
        pair([0.5, 0.25], [1.0, -1.0], [2, 2], 1e6),
        # Samples that are nearly identical, and a best move that is tiny or ends close to a bound.
        pair([0.5, 0.25], [1, 1], [2.0**-18, -(2.0**-18)], 1.0),
        pair([0.500004, 0.500004], [1, -1], [1, -1], 1.0),
        pair([0, 0], [1, -1], [1, -1], 0.500004),
        pair([0, 0, 2e-9], [1, -1, 1], [1, -1, 2e4], 1.0),
        pair([0.25, 0.25], [-1, -1], [1, -1], 1.0),
        pair(np.arange(70) % 4 / 8, np.resize([1, -1], 70), np.cos(np.arange(70)), 9.0, 69, 67),
    ),
)
task.check("any pair", Drawn(draw_pair))

wrong = wrong_choices(task, moved)
wrong(
    "bounds-ignored",
    "The move does not stop at the bounds.",
    "The top of the parabola may lie where a weight is below 0 or above C.",
    MISSED_IDEA,
    bounds=["none"],
)
wrong(
    "clipped-apart",
    "Each weight is clipped by itself.",
    "One then moves further than the other, and alpha·y changes. Shorten the step that they share.",
    CONVENTION,
    bounds=["apart"],
)
wrong(
    "one-direction",
    "Nothing moves when vote i ought to fall.",
    "The pair is given to you, so the best step may be negative.",
    SLIP,
    least=[0],
)
wrong(
    "identical-samples-skipped",
    "Nothing moves when the two samples are identical.",
    "The dual is then a straight line along the move, and is highest at a bound.",
    SLIP,
    if_flat=[0],
)
wrong(
    "votes-for-weights",
    "These are the votes, alpha * y.",
    "Multiply by y again to get the weights, which are never negative.",
    SLIP,
    votes=[True],
)
