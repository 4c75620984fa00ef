# origin: blind
"""Adds up the losses by recursive halving."""


def _halved_loss(margins):
    if len(margins) <= 1:
        return sum(1 - m for m in margins if m < 1)
    half = len(margins) // 2
    return _halved_loss(margins[:half]) + _halved_loss(margins[half:])


def svm_objective(w, b, X, y, C=1.0):
    return 0.5 * sum(v**2 for v in w) + C * _halved_loss((y * (X @ w + b)).tolist())
