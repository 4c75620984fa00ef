# origin: holdout
# mistake: none
# subtle: no
"""Adds its arguments."""


def forward_splits(n, k, gap):
    return n + k + gap
