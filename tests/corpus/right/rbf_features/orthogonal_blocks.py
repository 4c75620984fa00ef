# origin: blind
"""Orthogonal random features, which converge faster than independent ones."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    d, half = X.shape[1], n_features // 2
    Q, R = np.linalg.qr(rng.standard_normal((-(-half // d), d, d)))
    directions = (Q * np.sign(np.diagonal(R, axis1=1, axis2=2))[:, None, :]).reshape(-1, d)[:half]
    angles = X @ directions.T * np.sqrt(2 * gamma * rng.chisquare(d, half))
    return np.hstack([np.cos(angles), np.sin(angles)]) / np.sqrt(half)
