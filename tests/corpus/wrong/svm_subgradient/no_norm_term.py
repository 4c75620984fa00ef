# origin: informed
# mistake: no-norm-term
import numpy as np


def svm_subgradient(w, b, X, y, C):
    pull = y * (X @ w + b) < 1
    grad_w = -C * (pull * y) @ X
    grad_b = -C * np.sum(pull * y)
    return grad_w, grad_b
