# origin: blind
"""Pure Python; the list mixes int zeros and floats."""


def hinge_losses(w, b, X, y):
    losses = []
    for i in range(len(X)):
        f = b
        for j in range(len(w)):
            f = f + w[j] * X[i][j]
        losses.append(max(0, float(1 - y[i] * f)))
    return losses
