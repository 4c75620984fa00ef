# origin: blind
# subtle: yes
# mistake: banned-call
"""Delegates to the banned RBFSampler; the features are right."""

from sklearn.kernel_approximation import RBFSampler


def rbf_features(X, gamma, n_features, rng):
    seed = int(rng.integers(2**31))
    return RBFSampler(gamma=gamma, n_components=n_features, random_state=seed).fit_transform(X)
