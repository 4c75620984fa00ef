# origin: holdout
# mistake: none
# subtle: no
"""Keeps only weights above 1."""


def kernel_scores(alpha, y, b, K):
    keep = alpha > 1
    return K[keep].T @ (alpha * y)[keep] + b
