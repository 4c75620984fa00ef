# origin: blind
# subtle: yes
# mistake: tolerance-misused
"""Ignores tol; misses points just outside the edge."""


def support_vector_mask(w, b, X, y, tol):
    margins = y * (X @ w + b)
    return margins <= 1
