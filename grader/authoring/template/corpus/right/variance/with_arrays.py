"""Uses an array, and a dot product for the sum of squares."""

import numpy as np


def variance(values):
    distances = np.array(values) - np.mean(values)
    return distances @ distances / (len(values) - 1)
