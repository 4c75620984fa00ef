# origin: informed
# mistake: descent-direction
import numpy as np


def svm_subgradient(w, b, X, y, C):
    pull = y * (X @ w + b) < 1
    grad_w = w - C * (pull * y) @ X
    grad_b = -C * np.sum(pull * y)
    return -grad_w, -grad_b
