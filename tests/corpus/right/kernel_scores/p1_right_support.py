# origin: holdout
"""Sums over the support vectors only."""


def kernel_scores(alpha, y, b, K):
    keep = alpha > 0
    return K[keep].T @ (alpha * y)[keep] + b
