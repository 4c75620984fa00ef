# origin: informed
# mistake: intercept-subtracted
import numpy as np


def fit_linear_svm(X, y, C):
    rows = y[:, None] * np.column_stack([X, -np.ones(len(y))])
    v = np.zeros(rows.shape[1])
    for step in np.geomspace(1, 1e-4, 2000):
        slope = np.append(v[:-1], 0) - C * ((rows @ v < 1) @ rows)
        v -= step * slope / (np.linalg.norm(slope) + 1e-12)
    return v[:-1], v[-1]
