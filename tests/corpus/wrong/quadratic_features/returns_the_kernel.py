# origin: informed
# subtle: no
# mistake: kernel-for-features
"""Returns the dot products in place of the features."""


def quadratic_features(X):
    return (X @ X.T + 1) ** 2
