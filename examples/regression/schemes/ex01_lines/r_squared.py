import numpy as np

from grader.scheme import CONVENTION, Drawn, Examples, Task, equals, one_minus

from ..points import draw_points, points


def squared_correlation(x, y):
    return np.corrcoef(x, y)[0, 1] ** 2


task = Task(
    "r_squared",
    3,
    equals(squared_correlation, "R²"),
    bans=("numpy.corrcoef", "sklearn.metrics.r2_score"),
    hints=(
        "Compare the line with the simplest prediction there is: the mean of y.",
        "Each of the two leaves a sum of squared errors.",
        "Their ratio is the share that the line leaves unexplained.",
    ),
)

task.check("a few points", Examples(points([0, 1, 3], [2, 0, 7]), points([1, 2, 4], [5, 1, 0])))
task.check("any points", Drawn(draw_points))

task.acts_like(
    "unexplained-share",
    "That is the share of the variance that the line leaves unexplained.",
    "R² is the share that it explains, so a perfect line gets 1.",
    one_minus(squared_correlation),
    keeps=CONVENTION,
)
