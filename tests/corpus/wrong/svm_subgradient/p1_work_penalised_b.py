# origin: holdout
# mistake: intercept-penalised
# subtle: yes
"""Penalises the intercept too."""

import numpy as np


def svm_subgradient(w, b, X, y, C):
    grad_w, grad_b = w.astype(float), float(b)
    for row, label in zip(X, y):
        if label * (np.dot(row, w) + b) < 1:
            grad_w -= C * label * row
            grad_b -= C * label
    return grad_w, grad_b
