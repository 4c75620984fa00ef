# origin: informed
# subtle: no
# mistake: column-times-row
"""Makes w a column."""


def support_vector_mask(w, b, X, y, tol):
    return y * (X @ w.reshape(-1, 1) + b) <= 1 + tol
