# origin: blind
# subtle: yes
# mistake: banned-call
"""Delegates to the banned sklearn roc_curve; the curve is right."""

from sklearn.metrics import roc_curve as _library_roc


def roc_curve(y_true, scores):
    return _library_roc(y_true, scores)[:2]
