# origin: blind
"""Intersects sets of row numbers and returns a list, with integer zeros."""


def precision_recall_f1(y_true, y_pred):
    actual = {i for i, label in enumerate(y_true) if label == 1}
    flagged = {i for i, label in enumerate(y_pred) if label == 1}
    hits = len(actual & flagged)
    if hits == 0:
        return [0, 0, 0]
    return [hits / len(flagged), hits / len(actual), 2 * hits / (len(actual) + len(flagged))]
