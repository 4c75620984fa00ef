# origin: blind
"""Collects a set of points from the earlier confusion matrix."""

from ex05_metrics import confusion_matrix


def roc_curve(y_true, scores):
    points = {(1, 1)}
    for t in scores:
        (tn, fp), (fn, tp) = confusion_matrix((y_true == 1).astype(int), (scores > t).astype(int))
        points.add((fp / (fp + tn), tp / (tp + fn)))
    return tuple(zip(*sorted(points)))
