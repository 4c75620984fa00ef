# origin: blind
"""A beginner loop that returns Python booleans."""


def support_vector_mask(w, b, X, y, tol):
    mask = []
    for i in range(len(y)):
        f = sum(w[j] * X[i, j] for j in range(len(w))) + b
        mask.append(bool(y[i] * f <= 1 + tol))
    return mask
