# origin: blind
"""A Counter of pairs, with an optional positive label; returns tuples."""

from collections import Counter


def confusion_matrix(y_true, y_pred, positive=1):
    seen = Counter(
        (t == positive, p == positive)
        for t, p in zip(y_true.tolist(), y_pred.tolist(), strict=True)
    )
    return tuple(tuple(seen[t, p] for p in (False, True)) for t in (False, True))
