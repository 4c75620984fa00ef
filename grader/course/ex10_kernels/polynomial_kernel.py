"""polynomial_kernel: (x·z + 1) to a power, for every pair of rows."""

import numpy as np

from grader.course.ex10_kernels.common import (
    PAIRWISE,
    add_input_mistakes,
    add_matrix_mistakes,
    draw_samples,
    on_real_rows,
    samples,
)
from grader.scheme import Array, Drawn, Examples, Task, equals


def polynomial(X: Array, Z: Array, degree: int) -> Array:
    return np.array([[(float(x @ z) + 1) ** degree for z in Z] for x in X])


task = Task(
    "polynomial_kernel",
    2,
    equals(polynomial, "The kernel"),
    bans=(f"{PAIRWISE}.polynomial_kernel", f"{PAIRWISE}.pairwise_kernels"),
    hints=(
        "No features are needed: each entry depends on one dot product of two samples.",
        "One matrix product gives the dot products of all rows of X with all rows of Z.",
        "Multiply X by the transpose of Z, add 1, and only then raise each entry to the power.",
    ),
)
task.check(
    "the kernel of simple samples",
    Examples(
        samples([[1.0, 2.0], [0.5, 0.0]], [[3.0, 1.0], [0.0, -2.0]], degree=3),
        samples([[1, 2]], [[3, 1], [0, -1]], degree=2),
        samples([[2], [-3], [0]], [[0.25], [1.5]], degree=1),
        samples([[0.5, -1.0, 2.0]], [[1.0, 2.0, -0.7]], degree=8),
        samples([[30, 1]], [[20, 5]], degree=4),
    ),
)
task.check(
    "the kernel of any samples", Drawn(lambda draw: draw_samples(draw, degree=draw.integer(1, 5)))
)
task.check("the kernel of wines and sequences", on_real_rows(10, degree=3))
add_matrix_mistakes(task, polynomial)
task.acts_like(
    "one-outside-power",
    "The 1 is added after the power.",
    "It belongs inside, where it brings in the terms of every lower degree.",
    lambda X, Z, degree: (X @ Z.T) ** degree + 1,
)
task.acts_like(
    "no-constant",
    "The + 1 is missing.",
    "Without it the kernel has only the terms of the highest degree.",
    lambda X, Z, degree: (X @ Z.T) ** degree,
)
task.acts_like(
    "degree-ignored",
    "The power is fixed.",
    "It has to follow the argument degree.",
    *(lambda X, Z, degree, fixed=fixed: polynomial(X, Z, fixed) for fixed in (1, 2, 3)),
)
task.acts_like(
    "scaled-dot-product",
    "The dot product is divided by the number of columns.",
    "That is scikit-learn's default, but this kernel takes x·z as it is.",
    lambda X, Z, degree: polynomial(X / X.shape[1], Z, degree),
)
task.acts_like(
    "repeated-squaring",
    "The result is squared again and again.",
    "Each step should multiply by x·z + 1 once more, not by the product so far.",
    lambda X, Z, degree: (X @ Z.T + 1.0) ** 2 ** (degree - 1),
    lambda X, Z, degree: (X @ Z.T + 1) ** 2 ** (degree - 1),  # integers overflow
)
task.acts_like(
    "negative-base-lost",
    "Negative values of x·z + 1 are lost.",
    "A whole power of a negative number is well defined, and this kernel may be negative.",
    lambda X, Z, degree: (X @ Z.T + 1).clip(min=0) ** degree,
    lambda X, Z, degree: abs(polynomial(X, Z, degree)),
)
task.acts_like(
    "one-per-column",
    "The 1 is added for every column.",
    "It is added once, after the products have been summed.",
    lambda X, Z, degree: (X @ Z.T + float(X.shape[1])) ** degree,
)
task.acts_like(
    "z-not-transposed",
    "Z is not transposed.",
    "A matrix product takes columns from its right side, and the samples of Z are rows. A reshape "
    "gives the right shape, but mixes the samples up.",
    lambda X, Z, degree: (X @ Z.reshape(Z.shape[::-1]) + 1.0) ** degree,
    lambda X, Z, degree: (X @ Z + 1.0) ** degree,
)
task.acts_like(
    "power-off-by-one",
    "The power is off by one.",
    "Count the factors: a product that starts from x·z + 1 has one already.",
    *(lambda X, Z, degree, by=by: polynomial(X, Z, degree + by) for by in (1, -1)),
)
task.acts_like(
    "matrix-power",
    "The matrix is multiplied by itself.",
    "The power applies to each entry on its own.",
    lambda X, Z, degree: np.linalg.matrix_power(X @ Z.T + 1, degree),
)
add_input_mistakes(task)
