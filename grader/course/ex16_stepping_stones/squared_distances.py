"""squared_distances: every row of one table against every row of another."""

import numpy as np

from grader.course.shared.rules import FROM_SCRATCH
from grader.scheme import CONVENTION, MISSED_IDEA, Array, Case, Draw, Drawn, Examples, Task, equals


def gaps(X: Array, Z: Array) -> Array:
    return np.asarray(X[:, None] - Z[None])


def distances(X: Array, Z: Array) -> Array:
    return np.asarray(np.square(gaps(X, Z)).sum(axis=2))


def between(X: list[list[float]], Z: list[list[float]]) -> Case:
    return Case(X=np.array(X), Z=np.array(Z))


def large(n: int, m: int, d: int) -> Case:
    rng = np.random.RandomState(n)
    return Case(f"{n} and {m} rows of {d} columns", X=rng.randn(n, d), Z=rng.randn(m, d))


def draw_rows(draw: Draw) -> Case:
    n, m, d = draw.integer(1, 4), draw.integer(1, 4), draw.integer(1, 4)
    return Case(X=draw.numbers(n, d), Z=draw.numbers(m, d))


task = Task(
    "squared_distances",
    2,
    equals(distances, "The table of squared distances"),
    bans=(*FROM_SCRATCH, "sklearn.metrics", "scipy.spatial.distance.cdist"),
    hints=(
        "First make an array that holds the difference of every pair of rows. What is its shape?",
        "An axis of length 1 is stretched to fit. Give X one in the middle, for the rows of Z.",
        "Subtract to get the shape (n, m, d). Square each entry, and sum along the last axis.",
    ),
)
task.check(
    "a few rows",
    Examples(
        between([[0.0, 1.0], [2.0, -1.5]], [[3.0, 4.0], [0.0, 1.0], [0.5, 0.0]]),
        between([[1, 2], [0, -3]], [[0.5, 4.0], [2.25, 1.0]]),
        between([[2.5]], [[-1.0]]),
        between([[3e-30, 1e-30]], [[-1e-30, 2e-30], [0.0, 0.0]]),
        between([[3e30, 1e30]], [[-1e30, 2e30], [0.0, 0.0]]),
        between([[70000], [2**24 + 1]], [[-60000], [2**24]]),
        between([[1000.1, 20.0]], [[1000.4, 20.0]]),
        # Z is nearly X. Powers of two keep the result exact, even if the square is multiplied out.
        between([[2.0**20], [-(2.0**20)]], [[2.0**20 + 0.5], [0.25 - 2.0**20]]),
        between([[0.25], [1.5]], [[2], [-1], [0]]),
        between([[1, -1], [0, 0], [1, -1]], [[0, 0], [1, -1], [1, -1]]),
    ),
)
task.check("any rows", Drawn(draw_rows))
task.check("large tables", Examples(large(1100, 2, 3), large(2, 1100, 3), large(3, 2, 1100)))
task.acts_like(
    "not-squared",
    "These are the distances, not their squares.",
    "np.linalg.norm ends with a square root, which is not wanted here.",
    lambda X, Z: np.sqrt(distances(X, Z)),
    keeps=CONVENTION,
)
task.acts_like(
    "summed-before-squaring",
    "The differences are added up before they are squared.",
    "A gap in one column then cancels an opposite gap in another. Square each one first.",
    lambda X, Z: gaps(X, Z).sum(axis=2) ** 2,
    keeps=CONVENTION,
)
task.acts_like(
    "wrong-axis",
    "The sum runs over samples, not over columns.",
    "The differences have the shape (n, m, d). The axis that you sum along is the one that goes.",
    lambda X, Z: np.square(gaps(X, Z)).sum(axis=1),
    lambda X, Z: np.square(gaps(X, Z)).sum(axis=0),
    keeps=MISSED_IDEA,
)
