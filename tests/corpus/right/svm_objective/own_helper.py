# origin: blind
"""Defines its own per-sample losses, and sums them with fsum."""

import math

import numpy as np


def _slacks_of(w, b, X, y):
    for x, label in zip(X, y, strict=True):
        yield max(0.0, 1 - label * (np.dot(w, x) + b))


def svm_objective(w, b, X, y, C):
    return math.fsum(w * w) / 2 + C * math.fsum(_slacks_of(w, b, X, y))
