"""The samples that the margin tasks are tried on."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.course.shared.fits import iris_boundary
from grader.course.shared.large import made_up
from grader.scheme import Array, Case, CaseOptions, Draw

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
    return Case(w=np.array(w), b=b, X=np.array(X), y=np.array(y), **more)


def extreme_samples(**more: float) -> list[Case]:
    """Cases with huge, tiny and cancelling values. What cancels is exact in any order."""
    return [
        samples([2.0], 0.5, [[3e100], [-1e100]], [-1.0, 1.0], **more),
        samples([-3e-100, 1e-100], 0.0, [[1e99, 5e99], [-2e100, 0.0]], [1, 1], **more),
        samples([3e100, -1e100], 0.0, [[5e-101, 0.0], [0.0, -4e-100]], [1, -1], **more),
        samples([1.0], -(2.0**40), [[2**40 + 0.5], [2**40 + 4.0]], [1, 1], **more),
        samples([1.0], 7e100, [[-3e100]], [-1.0], **more),
        samples([1, -1], 0.0, [[2, -2], [0, 0], [-2, 2], [0, 0]], [1, 1, -1, -1], **more),
        samples([60000], 0.123456, [[70000]], [-1], **more),
        samples([1.0], 0.0, [[1 - 2.0**-19]], [1], **more),
        samples([0.7], -0.123456, [[0.0]], [-1], **more),
        # Integer arrays beside fractions, each of which decides on which side of its edge a row is.
        samples([1], 0.75, [[1], [1], [-2], [-1]], [1, -1, -1, 1], **more),
        samples([2], -0.5, [[0.875], [-0.375], [0.25]], [1, -1, 1], **more),
        samples([0.75], 0.5, [[1], [-1], [0]], [1, -1, 1], **more),
    ]


def on_iris(more: Callable[[float], dict[str, float]]) -> Callable[[CaseOptions], Iterator[Case]]:
    """The iris boundary for each C, and two large cases. `more(C)` adds further arguments."""

    def build(options: CaseOptions) -> Iterator[Case]:
        for C in IRIS_CS:
            w, b, X, y = iris_boundary(C)
            yield Case(f"the linear SVM on iris at C={C:g}", w=w, b=b, X=X, y=y, **more(C))
        for rows, columns in ((1100, 2), (3, 1100)):
            X, y = made_up(rows, columns), np.where(np.arange(rows) % 3, -1, 1)
            label = f"{rows} made-up samples with {columns} columns"
            w = np.append(made_up(1, columns - 1) / 4, 64)  # the last column decides the side
            X[2] = np.append(X[1, :-1], -X[1, -1])
            yield Case(label, w=w, b=0.5, X=X, y=y, **more(1.0))

    return build
