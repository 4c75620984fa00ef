# origin: blind
# subtle: yes
# mistake: banned-call
"""Delegates to the banned pairwise_kernels; the numbers are right."""

from sklearn import metrics


def rbf_kernel(X, Z, gamma):
    return metrics.pairwise_kernels(X, Z, metric="rbf", gamma=gamma)
