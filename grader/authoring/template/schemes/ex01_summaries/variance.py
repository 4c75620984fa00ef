"""The marking scheme of `variance`."""

import numpy as np

from grader.scheme import CONVENTION, Case, Draw, Drawn, Examples, Task, equals


def sample_variance(values):
    return np.var(values, ddof=1)


def draw_values(draw: Draw) -> Case:
    return Case(values=draw.numbers(draw.integer(2, 9)).tolist())


task = Task(
    "variance",
    6,
    equals(sample_variance, "The variance"),
    bans=("numpy.var", "numpy.std", "statistics.variance", "statistics.stdev"),
    hints=(
        "The variance says how far the values lie from their mean.",
        "Square each distance, so that those above and below do not cancel.",
        "Add the squares, and divide by one less than the number of values.",
    ),
)

task.check("a few values", Examples(Case(values=[1, 3]), Case(values=[2, 4, 9])))
task.check("any values", Drawn(draw_values))

task.acts_like(
    "divides-by-n",
    "The sum of squares is divided by n.",
    "A sample lies closer to its own mean than to the true one, and n - 1 makes up for that.",
    lambda values: np.var(values),
    keeps=CONVENTION,
)
