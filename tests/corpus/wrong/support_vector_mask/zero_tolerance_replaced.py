# origin: blind
# subtle: yes
# mistake: extra-tolerance tolerance-misused
"""Treats tol = 0 as missing and uses 1e-3; wrong for points just outside the edge."""


def support_vector_mask(w, b, X, y, tol):
    tol = tol or 1e-3
    margins = y * (X @ w + b)
    return margins <= 1 + tol
