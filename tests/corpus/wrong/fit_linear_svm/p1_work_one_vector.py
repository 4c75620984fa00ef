# origin: holdout
# mistake: one-array intercept-penalised
# subtle: no
"""Returns one joined vector, and penalises the intercept."""

import numpy as np


def fit_linear_svm(X, y, C):
    A = np.column_stack([X, np.ones(len(y))]) * y[:, None]
    penalty = np.diag([1.0] * X.shape[1] + [1.0])
    theta = np.zeros(A.shape[1])
    for _ in range(2000):
        size = np.maximum(np.abs(1 - A @ theta), 1e-7)
        weight = C / (2 * size)
        theta = np.linalg.solve(penalty + (A.T * weight) @ A, A.T @ (weight * (1 + size)))
    return theta
