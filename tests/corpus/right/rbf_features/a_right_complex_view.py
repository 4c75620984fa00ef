# origin: blind
"""Takes complex exponentials and interleaves their real and imaginary parts."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    half = n_features // 2
    omega = rng.standard_normal((half, X.shape[1])) * np.sqrt(2 * gamma)
    waves = np.exp(1j * X.dot(omega.T)) / np.sqrt(half)
    return np.stack([waves.real, waves.imag], axis=2).reshape(len(X), n_features)
