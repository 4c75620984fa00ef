# origin: blind
"""Returns nested tuples from a Counter."""

from collections import Counter


def confusion_matrix(y_true, y_pred):
    seen = Counter(zip(y_true == 1, y_pred == 1))
    return tuple(tuple(seen[a, b] for b in (False, True)) for a in (False, True))
