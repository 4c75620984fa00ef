# origin: blind
"""Returns a tuple that mixes integer zeros and floats."""


def hinge_losses(w, b, X, y):
    return tuple(
        max(0, 1 - label * (sum(a * c for a, c in zip(w, row)) + b)) for row, label in zip(X, y)
    )
