# origin: informed
# mistake: c-on-the-norm
import numpy as np


def svm_subgradient(w, b, X, y, C):
    pull = y * (X @ w + b) < 1
    grad_w = C * w - (pull * y) @ X
    grad_b = -np.sum(pull * y)
    return grad_w, grad_b
