# origin: holdout
# mistake: kernel-transposed
# subtle: no
"""Reads K as (m, n)."""


def kernel_scores(alpha, y, b, K):
    return K @ (alpha * y) + b
