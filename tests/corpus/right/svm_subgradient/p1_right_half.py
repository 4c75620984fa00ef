# origin: holdout
"""Counts samples on the edge by half."""

import numpy as np


def svm_subgradient(w, b, X, y, C):
    pull = C * y * np.heaviside(1 - y * (X @ w + b), 0.5)
    return w - np.einsum("i,ij->j", pull, X), -float(pull.sum())
