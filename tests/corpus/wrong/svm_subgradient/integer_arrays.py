# origin: informed
# mistake: integer-arrays
import numpy as np


def svm_subgradient(w, b, X, y, C):
    pull = y * (X @ w + b) < 1
    grad_w = w.copy()
    grad_w -= (C * (pull * y) @ X).astype(w.dtype)
    grad_b = -C * np.sum(pull * y)
    return grad_w, grad_b
