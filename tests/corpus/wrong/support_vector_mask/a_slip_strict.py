# origin: blind
# subtle: yes
# mistake: strict-inequality
"""< for <=: misses samples exactly at the limit."""


def support_vector_mask(w, b, X, y, tol):
    margins = y * (X @ w + b)
    return margins < 1 + tol
