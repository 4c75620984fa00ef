# origin: blind
# subtle: yes
# mistake: strict-inequality
"""Uses <; misses a point exactly on the edge when tol is 0."""


def support_vector_mask(w, b, X, y, tol):
    margins = y * (X @ w + b)
    return margins < 1 + tol
