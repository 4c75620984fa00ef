# origin: holdout
"""Converts gamma to a length scale."""

from sklearn.gaussian_process.kernels import RBF


def rbf_kernel(X, Z, gamma):
    return RBF(length_scale=(2 * gamma) ** -0.5)(X.astype(float), Z.astype(float))
