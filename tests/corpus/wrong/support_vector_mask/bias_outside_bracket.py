# origin: informed
# subtle: yes
# mistake: bias-outside-product
"""Multiplies only w.x by y."""


def support_vector_mask(w, b, X, y, tol):
    margins = y * (X @ w) + b
    return margins <= 1 + tol
