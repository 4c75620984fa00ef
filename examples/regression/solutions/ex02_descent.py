"""Gradient descent"""

from collections.abc import Callable

import numpy as np


def descend(gradient: Callable, start: np.ndarray, rate: float, steps: int) -> np.ndarray:
    """Take `steps` steps downhill from `start`, and give the last point.

    `gradient(point)` is an array like `point`, and a step is `rate` times as long as that.
    Leave `start` unchanged.
    """
    ### BEGIN SOLUTION
    point = start
    for _ in range(steps):
        point = point - rate * gradient(point)
    return point
    ### END SOLUTION
