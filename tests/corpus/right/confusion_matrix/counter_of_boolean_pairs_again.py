# origin: holdout
"""Counts boolean pairs into nested tuples."""

from collections import Counter


def confusion_matrix(y_true, y_pred):
    c = Counter((t > 0, p > 0) for t, p in zip(y_true.tolist(), y_pred.tolist()))
    return tuple(tuple(c[t, p] for p in (False, True)) for t in (False, True))
