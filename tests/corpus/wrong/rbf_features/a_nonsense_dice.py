# origin: blind
# subtle: no
# mistake: none
"""Rolls n_features dice."""


def rbf_features(X, gamma, n_features, rng):
    return rng.integers(1, 7, n_features)
