# origin: blind
"""One row at a time, as nested lists."""


def polynomial_kernel(X, Z, degree):
    matrix = []
    for x in X:
        matrix.append(((Z.dot(x) + 1) ** degree).tolist())
    return matrix
