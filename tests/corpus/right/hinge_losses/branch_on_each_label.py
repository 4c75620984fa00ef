# origin: holdout
"""Handles each class in plain Python."""

import math


def hinge_losses(w, b, X, y):
    fs = (math.fsum(row * w) + b for row in X)
    return [max(0, 1 - f) if label == 1 else max(0, 1 + f) for f, label in zip(fs, y)]
