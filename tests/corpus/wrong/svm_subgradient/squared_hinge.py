# origin: informed
# mistake: squared-hinge
import numpy as np


def svm_subgradient(w, b, X, y, C):
    pull = 2 * np.maximum(0, 1 - y * (X @ w + b))
    grad_w = w - C * (pull * y) @ X
    grad_b = -C * np.sum(pull * y)
    return grad_w, grad_b
