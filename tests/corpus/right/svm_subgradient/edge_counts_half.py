# origin: informed
import numpy as np


def svm_subgradient(w, b, X, y, C):
    pull = np.heaviside(1 - y * (X @ w + b), 0.5)
    grad_w = w - C * (pull * y) @ X
    grad_b = -C * np.sum(pull * y)
    return grad_w, grad_b
