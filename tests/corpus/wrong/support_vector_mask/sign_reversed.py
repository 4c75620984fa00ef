# origin: informed
# subtle: no
# mistake: margin-sign
"""Negates y.f(x)."""


def support_vector_mask(w, b, X, y, tol):
    margins = -y * (X @ w + b)
    return margins <= 1 + tol
