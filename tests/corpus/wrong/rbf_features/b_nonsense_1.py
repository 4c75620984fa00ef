# origin: holdout
# subtle: no
# mistake: none
"""Returns noise."""


def rbf_features(X, gamma, n_features, rng):
    return rng.random((len(X), n_features))
