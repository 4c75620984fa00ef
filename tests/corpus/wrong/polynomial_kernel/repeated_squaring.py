# origin: blind
# subtle: yes
# mistake: repeated-squaring
"""Multiplies the result by itself in the loop; wrong from degree 3 on."""


def polynomial_kernel(X, Z, degree):
    K = X @ Z.T + 1.0
    for _ in range(degree - 1):
        K = K * K
    return K
