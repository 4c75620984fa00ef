# origin: informed
# subtle: yes
# mistake: scaled-dot-product
"""Divides by the number of columns; right for one."""


def polynomial_kernel(X, Z, degree):
    return (X @ Z.T / X.shape[1] + 1) ** degree
