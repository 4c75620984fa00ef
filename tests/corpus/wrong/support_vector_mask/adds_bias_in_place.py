# origin: informed
# subtle: yes
# mistake: float-into-integers
"""Adds b with +=; raises on integer X and w."""


def support_vector_mask(w, b, X, y, tol):
    f = X @ w
    f += b
    margins = y * f
    return margins <= 1 + tol
