# origin: informed
# subtle: no
# mistake: column-for-flat
"""Works in columns."""


def support_vector_mask(w, b, X, y, tol):
    return y[:, None] * (X @ w[:, None] + b) <= 1 + tol
