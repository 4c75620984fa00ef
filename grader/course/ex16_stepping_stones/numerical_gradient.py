"""numerical_gradient: central differences, on a cubic so that the length of the step shows."""

import numpy as np

from grader.course.drivers.slopes import cubic
from grader.scheme import (
    CONVENTION,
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


def slopes(
    a: Array,
    w: Array,
    h: float,
    *,
    sides: tuple[float, float] = (1, -1),
    share: float = 1,
    keeps_type: bool = False,
) -> Array:
    f, kind = cubic(a), w.dtype if keeps_type else float
    ahead, behind = ([f(v) for v in (w + s * h * np.eye(len(w))).astype(kind)] for s in sides)
    return np.asarray(np.subtract(ahead, behind) / (share * h * (sides[0] - sides[1])))


def at(a: list[float], w: list[float], h: float) -> Case:
    label = f"f(w) = {a} @ w**3 + sum(w)**3, w={w}, h={h}"
    return Case(label, a=np.array(a), w=np.array(w), h=h)


def draw_point(draw: Draw) -> Case:
    d = draw.integer(1, 4)
    a, w = draw.array((d,), [1.0, 2.0, -3.0]), draw.numbers(d, units=[1.0, 1, 0.37])
    return at(a.tolist(), w.tolist(), draw.choice([0.5, 0.1, 0.003, 2.0]))


task = Task(
    "numerical_gradient",
    2,
    equals(slopes, "The array of slopes"),
    driver="grader.course.drivers.slopes:on_a_cubic",
    hints=(
        "Each entry of the result takes two calls of f, at points that differ in one entry only.",
        "Make a new array of floats for each point. An array of integers drops a small step.",
        "For each i, add h to entry i of one copy of w, and take h from entry i of another. "
        "Subtract the two values of f, and divide by 2h.",
    ),
)
task.check(
    "a few points",
    Examples(
        at([1.0, 2.0], [1.0, -2.0], 0.5),
        at([1.0, 2.0], [3, 1], 0.1),
        at([2.0], [0.0], 0.25),
        at([1.0, -2.0], [1.0, 2.0], 1e-5),
        at([1.0, 2.0], [3e-20, -1e-20], 1e-20),
        at([1.0, 2.0], [3e20, -1e20], 1e20),
        # Entries and slopes of very different sizes. Powers of two keep every value of f exact.
        at([2.0**40, 1.0], [1.0, 0.0], 0.5),
        at([1.0, 2.0], [4096.0, -4095.0], 2.0**-4),
        at([-1.0, 2.0, 2.0], [1.0, 0.0, 0.0], 1 / 3000),
        Case("1,100 entries", a=np.ones(1100), w=np.resize([1.5, -0.5, -1.0], 1100), h=0.5),
    ),
)
task.check("any point", Drawn(draw_point))

wrong = wrong_choices(task, slopes)
wrong(
    "one-sided",
    "The step goes to one side only.",
    "That measures the slope half a step away from w. Step to both sides, and the errors cancel.",
    CONVENTION,
    sides=[(1, 0), (0, -1)],
)
wrong(
    "divided-by-one-step",
    "The slopes are twice too large.",
    "The two points are two steps apart.",
    SLIP,
    share=[0.5],
)
wrong(
    "step-lost-in-integers",
    "When w holds integers, the step is cut to a whole number.",
    "A copy of an integer array cannot hold fractions. Convert it to floats first.",
    SLIP,
    keeps_type=[True],
)
