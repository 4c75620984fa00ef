# subtle: yes
# mistake: two-features-only
"""Writes the dot product out for points in the plane."""


def polynomial_kernel(X, Z, degree):
    return [[(x[0] * z[0] + x[1] * z[1] + 1.0) ** degree for z in Z] for x in X]
