# origin: blind
"""Builds the distribution of false alarms by repeated convolution."""

import math

import numpy as np


def safe_threshold(negative_scores, max_fpr, delta):
    chances = np.ones(1)
    for _ in negative_scores:
        chances = np.convolve(chances, [1 - max_fpr, max_fpr])
    safe_ranks = int(np.sum(np.cumsum(chances)[:-1] <= delta))
    return [math.inf, *sorted(negative_scores, reverse=True)][safe_ranks]
