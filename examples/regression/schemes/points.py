"""The points that several tasks fit a line to."""

from pathlib import Path

import numpy as np

from grader.scheme import Case, Draw

X, Y = np.loadtxt(Path(__file__).parents[1] / "data/anscombe.csv", delimiter=",", skiprows=1).T


def points(x, y) -> Case:
    return Case(x=np.array(x, dtype=float), y=np.array(y, dtype=float))


def draw_points(draw: Draw) -> Case:
    """The last point lies beyond the others, so that neither x nor y is constant."""
    size = draw.integer(2, 8)
    return points([*draw.numbers(size), 7], [*draw.numbers(size), draw.choice([8, -9])])
