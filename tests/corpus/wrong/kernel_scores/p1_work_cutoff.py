# origin: holdout
# mistake: small-weights-dropped
# subtle: yes
"""Drops weights below 0.0001."""


def kernel_scores(alpha, y, b, K):
    keep = alpha > 1e-4
    return K[keep].T @ (alpha * y)[keep] + b
