# origin: blind
"""Three loops over Python floats; returns nested lists."""


def polynomial_kernel(X, Z, degree):
    kernel = []
    for x in X:
        row = []
        for z in Z:
            total = 1.0
            for a, b in zip(x, z):
                total += float(a) * float(b)
            row.append(total**degree)
        kernel.append(row)
    return kernel
