# origin: holdout
"""Averages the precision at each positive's score."""

import numpy as np


def average_precision(y_true, scores):
    positive = y_true == 1
    return np.mean([positive[scores >= s].mean() for s in scores[positive]])
