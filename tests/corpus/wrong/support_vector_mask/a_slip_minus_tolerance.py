# origin: blind
# subtle: yes
# mistake: tolerance-misused
"""- for +: the tolerance narrows the band."""


def support_vector_mask(w, b, X, y, tol):
    margins = y * (X @ w + b)
    return margins <= 1 - tol
