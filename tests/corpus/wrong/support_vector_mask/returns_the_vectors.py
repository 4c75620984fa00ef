# origin: informed
# subtle: no
# mistake: rows-for-mask
"""Returns the rows of X."""


def support_vector_mask(w, b, X, y, tol):
    margins = y * (X @ w + b)
    return X[margins <= 1 + tol]
