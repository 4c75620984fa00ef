import numpy as np

from grader.scheme import CONVENTION, MISSED_IDEA, Case, Draw, Drawn, Examples, Task, equals

from ..points import X, Y

DESIGN = np.column_stack([X, np.ones_like(X)])


def after_steps(start, rate, steps):
    """Each step multiplies the distance from the best line by the same matrix."""
    best, step = np.polyfit(X, Y, 1), np.eye(2) - 2 * rate * DESIGN.T @ DESIGN / len(X)
    return best + np.linalg.matrix_power(step, steps) @ (start - best)


def draw_descent(draw: Draw) -> Case:
    start = draw.numbers(2, units=[1.0, 0.25])
    return Case(start=start, rate=draw.choice([0.001, 0.004]), steps=draw.integer(1, 20))


task = Task(
    "descend",
    3,
    equals(after_steps, "The last point"),
    driver="drivers:on_anscombe",
    hints=(
        "The gradient points uphill.",
        "It changes as you move, so ask for it again at each new point.",
        "In a loop, take the rate times the gradient away from the point.",
    ),
)

task.check("a few steps", Examples(*(Case(start=np.zeros(2), rate=0.002, steps=n) for n in (1, 3))))
task.check("any descent", Drawn(draw_descent))

task.acts_like(
    "climbs",
    "These steps go uphill.",
    "The gradient points to where the error grows fastest, so step against it.",
    lambda start, rate, steps: after_steps(start, -rate, steps),
    keeps=CONVENTION,
)
task.always_shows(
    "stale-gradient",
    "The gradient is computed once, and used for every step.",
    "The slope of the error changes as the point moves.",
    lambda run: run.seen["calls"] == 1 < run["steps"] and not run.error,
    keeps=MISSED_IDEA,
)
