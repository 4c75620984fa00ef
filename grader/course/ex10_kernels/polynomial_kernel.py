"""polynomial_kernel: (x·z + 1) to a power, for every pair of rows."""

import numpy as np

from grader.course.ex10_kernels.common import (
    PAIRWISE,
    add_input_mistakes,
    add_matrix_mistakes,
    draw_samples,
    made_up_samples,
    on_real_rows,
    samples,
)
from grader.course.shared.hidden_cases import changed, some_rows
from grader.scheme import (
    CONVENTION,
    SLIP,
    Array,
    Drawn,
    Examples,
    Task,
    equals,
)


def polynomial(X: Array, Z: Array, degree: int) -> Array:
    return np.asarray((X @ Z.T + 1.0) ** degree)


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
        samples([[3e40]], [[-2e40], [5e40]], degree=3),
        samples([[3e-40, -1e40]], [[2e40, 4e-40]], degree=3),
        samples([[1.0]], [[2.0**-10 - 1]], degree=5),
        samples([[1, -1], [0, 0], [1, -1]], [[-1, 0], [1, 0]], degree=3),
        samples([[1000.0, -1000.0]], [[1000.005, -1000.0]], degree=2),
        samples([[50000]], [[50001]], degree=1),
        samples([[1000.0], [-1001.0]], [[1000.005], [-1001.005]], degree=3),  # Z is nearly X
        samples([[0.25], [1.5]], [[2], [-1], [0]], degree=2),
    ),
)
task.check(
    "the kernel of any samples", Drawn(lambda draw: draw_samples(draw, degree=draw.integer(1, 5)))
)
task.check(
    "the kernel of wines and sequences",
    on_real_rows(
        10,
        made_up_samples(1, 2, 1100, degree=3),
        samples([[0.5]], [[0.25], [-0.5]], degree=12),
        samples([[0.5]], [[0.002], [-0.001]], degree=1003),
        degree=3,
    ),
)
task.check(task.checks[-1].title, changed(task.checks[-1].cases, some_rows), hidden=True)
add_matrix_mistakes(task, polynomial)
task.acts_like(
    "one-outside-power",
    "The 1 is added after the power.",
    "It belongs inside, where it brings in the terms of every lower degree.",
    lambda X, Z, degree: (1.0 * X @ Z.T) ** degree + 1,
    keeps=CONVENTION,
)
task.acts_like(
    "no-constant",
    "The + 1 is missing.",
    "Without it the kernel has only the terms of the highest degree.",
    lambda X, Z, degree: (1.0 * X @ Z.T) ** degree,
    lambda X, Z, degree: (1.0 * X @ Z.T) ** 2,
    keeps=CONVENTION,
)
task.acts_like(
    "degree-ignored",
    "The power does not follow the degree.",
    "It has to be whatever the argument says.",
    lambda X, Z, degree: polynomial(X, Z, 2),
    lambda X, Z, degree: polynomial(X, Z, 1),
    keeps=CONVENTION,
)
task.acts_like(
    "scaled-dot-product",
    "The dot product is divided by the number of columns.",
    "That is scikit-learn's default, but this kernel takes x·z as it is.",
    lambda X, Z, degree: (X @ Z.T / X.shape[1] + 1) ** degree,
    keeps=CONVENTION,
)
task.acts_like(
    "repeated-squaring",
    "The result is squared again and again.",
    "Each step should multiply by x·z + 1 once more, not by the product so far. After a = b, a *= "
    "b changes both.",
    lambda X, Z, degree: (X @ Z.T + 1.0) ** 2 ** (degree - 1),
    lambda X, Z, degree: (X @ Z.T + 1) ** 2 ** (degree - 1),  # integers overflow
    keeps=CONVENTION,
)
task.acts_like(
    "negative-base-lost",
    "Negative values of x·z + 1 are lost.",
    "A whole power of a negative number is well defined, and this kernel may be negative.",
    lambda X, Z, degree: np.maximum(X @ Z.T + 1.0, 0) ** degree,
    lambda X, Z, degree: abs(X @ Z.T + 1.0) ** degree,
    keeps=SLIP,
)
task.acts_like(
    "one-per-column",
    "The 1 is added for every column.",
    "It is added once, after the products have been summed.",
    lambda X, Z, degree: (1.0 * X @ Z.T + X.shape[1]) ** degree,
    keeps=CONVENTION,
)
task.acts_like(
    "z-not-transposed",
    "Z is not transposed.",
    "A matrix product takes columns from its right side, and the samples of Z are rows. A reshape "
    "gives the right shape, but mixes the samples up.",
    lambda X, Z, degree: (X @ Z.reshape(Z.shape[::-1]) + 1.0) ** degree,
    lambda X, Z, degree: (X @ Z + 1.0) ** degree,
    keeps=SLIP,
)
task.acts_like(
    "times-degree",
    "The degree acts as a factor, not as a power.",
    "x·z + 1 has to be multiplied by itself, as ** does. Both * and repeated adding only scale it.",
    lambda X, Z, degree: (X @ Z.T + 1) * degree,
    keeps=SLIP,
)
add_input_mistakes(task)
