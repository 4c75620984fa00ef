# origin: blind
# subtle: yes
# mistake: only-errors-pay
"""Charges only misclassified samples, not right ones inside the band."""


def hinge_losses(w, b, X, y):
    losses = []
    for i in range(len(X)):
        score = b
        for j in range(len(w)):
            score = score + w[j] * X[i][j]
        if y[i] * score > 0:
            losses.append(0)
        else:
            losses.append(1 - y[i] * score)
    return losses
