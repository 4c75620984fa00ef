# origin: informed
# subtle: no
# mistake: size-limit
"""Uses only 1000 columns."""


def support_vector_mask(w, b, X, y, tol):
    return y * (X[:, :1000] @ w[:1000] + b) <= 1 + tol
