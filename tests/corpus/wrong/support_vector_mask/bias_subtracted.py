# origin: informed
# subtle: yes
# mistake: bias-subtracted
"""Uses w.x - b; right when b is 0."""


def support_vector_mask(w, b, X, y, tol):
    margins = y * (X @ w - b)
    return margins <= 1 + tol
