# origin: blind
# subtle: yes
# mistake: tolerance-misused
"""Subtracts tol; misses points on or near the edge."""


def support_vector_mask(w, b, X, y, tol):
    margins = y * (X @ w + b)
    return margins <= 1 - tol
