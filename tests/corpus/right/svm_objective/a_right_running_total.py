# origin: blind
"""Adds the penalty and each sample's cost to one running total."""


def svm_objective(w, b, X, y, C):
    total = 0.0
    for weight in w:
        total += weight * weight / 2
    for row, label in zip(X, y):
        margin = label * (sum(a * x for a, x in zip(w, row)) + b)
        if margin < 1:
            total += C * (1 - margin)
    return total
