# origin: holdout
# mistake: changed-input
# subtle: yes
"""Multiplies alpha by y in place."""


def kernel_scores(alpha, y, b, K):
    alpha *= y
    return alpha @ K + b
