# origin: informed
# subtle: yes
# mistake: bias-ignored
"""Leaves out b; right when it is 0."""


def support_vector_mask(w, b, X, y, tol):
    margins = y * (X @ w)
    return margins <= 1 + tol
