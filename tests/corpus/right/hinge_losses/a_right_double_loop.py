# origin: blind
"""Works out each score in a loop and returns a list."""


def hinge_losses(w, b, X, y):
    losses = []
    for i in range(len(X)):
        score = b
        for j in range(len(w)):
            score = score + w[j] * X[i][j]
        if y[i] * score >= 1:
            losses.append(0)
        else:
            losses.append(1 - y[i] * score)
    return losses
