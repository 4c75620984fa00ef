"""Fitting a line"""

import numpy as np


def fit_line(x: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    """Give the slope and the intercept of the line with the least sum of squared errors in y.

    The values of x are not all equal. Leave the arrays unchanged.

    Banned: ``numpy.polyfit``, ``numpy.linalg.lstsq``, ``scipy.stats.linregress`` and
    ``sklearn.linear_model``.
    """
    ### BEGIN SOLUTION
    dx, dy = x - x.mean(), y - y.mean()
    slope = dx @ dy / (dx @ dx)
    return slope, y.mean() - slope * x.mean()
    ### END SOLUTION


def r_squared(x: np.ndarray, y: np.ndarray) -> float:
    """Give the share of the variance of y that the line of `fit_line` explains.

    Neither x nor y is constant. Leave the arrays unchanged.

    Banned: ``numpy.corrcoef`` and ``sklearn.metrics.r2_score``.
    """
    ### BEGIN SOLUTION
    slope, intercept = fit_line(x, y)
    errors = y - (slope * x + intercept)
    return 1 - np.mean(errors**2) / np.var(y)
    ### END SOLUTION
