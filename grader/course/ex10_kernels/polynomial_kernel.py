"""polynomial_kernel: (x·z + 1) to a power, for every pair of rows."""

from collections.abc import Callable

import numpy as np

from grader.course.ex10_kernels.common import (
    PAIRWISE,
    add_input_mistakes,
    add_matrix_mistakes,
    draw_samples,
    laid_out,
    made_up_samples,
    on_real_rows,
    samples,
)
from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    SLIP,
    Array,
    Drawn,
    Examples,
    Task,
    equals,
    varied,
)


def polynomial(X: Array, Z: Array, degree: int) -> Array:
    return np.array([[(float(x @ z) + 1) ** degree for z in Z] for x in X])


@laid_out
def kernel(
    X: Array,
    Z: Array,
    degree: int,
    dots: Callable[[Array, Array], Array] = lambda X, Z: X @ Z.T,
    inside: Callable[[int], float] = lambda columns: 1,
    outside: float = 0,
    power: Callable[[Array, int], Array] = np.power,
) -> Array:
    """Each keyword is a choice that can go wrong."""
    return power(1.0 * dots(X, Z) + inside(X.shape[1]), degree) + outside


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
task.check(
    "the kernel of wines and sequences",
    on_real_rows(
        10,
        made_up_samples(1, 2, 1100, degree=3),
        samples([[0.5]], [[0.25], [-0.5]], degree=12),
        degree=3,
    ),
)
add_matrix_mistakes(task, kernel)
task.acts_like(
    "one-outside-power",
    "The 1 is added after the power.",
    "It belongs inside, where it brings in the terms of every lower degree.",
    varied(kernel, inside=lambda columns: 0, outside=1),
    keeps=CONVENTION,
)
task.acts_like(
    "no-constant",
    "The + 1 is missing.",
    "Without it the kernel has only the terms of the highest degree.",
    varied(kernel, inside=lambda columns: 0),
    keeps=CONVENTION,
)
task.acts_like(
    "degree-ignored",
    "The power does not follow the degree.",
    "It has to be whatever the argument says.",
    *(varied(kernel, power=lambda base, degree, fixed=fixed: base**fixed) for fixed in (2, 1, 3)),
    keeps=CONVENTION,
)
task.acts_like(
    "scaled-dot-product",
    "The dot product is divided by the number of columns.",
    "That is scikit-learn's default, but this kernel takes x·z as it is.",
    varied(kernel, dots=lambda X, Z: X @ Z.T / X.shape[1]),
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
    varied(kernel, power=lambda base, degree: base.clip(min=0) ** degree),
    varied(kernel, power=lambda base, degree: abs(base) ** degree),
    keeps=SLIP,
)
task.acts_like(
    "one-per-column",
    "The 1 is added for every column.",
    "It is added once, after the products have been summed.",
    varied(kernel, inside=float),
    keeps=CONVENTION,
)
task.acts_like(
    "z-not-transposed",
    "Z is not transposed.",
    "A matrix product takes columns from its right side, and the samples of Z are rows. A reshape "
    "gives the right shape, but mixes the samples up.",
    varied(kernel, dots=lambda X, Z: X @ Z.reshape(Z.shape[::-1])),
    varied(kernel, dots=np.matmul),
    keeps=SLIP,
)
task.acts_like(
    "power-off-by-one",
    "The power is off by one.",
    "Count the factors: a product that starts from x·z + 1 has one already.",
    *(varied(kernel, power=lambda base, degree, by=by: base ** (degree + by)) for by in (1, -1)),
    keeps=SLIP,
)
task.acts_like(
    "matrix-power",
    "The matrix is multiplied by itself.",
    "The power applies to each entry on its own.",
    lambda X, Z, degree: np.linalg.matrix_power(X @ Z.T + 1, degree),
    keeps=CONVENTION,
)
task.acts_like(
    "times-degree",
    "The degree acts as a factor, not as a power.",
    "x·z + 1 has to be multiplied by itself, as ** does. Both * and repeated adding only scale it.",
    varied(kernel, power=np.multiply),
    keeps=SLIP,
)
task.acts_like(
    "power-before-sum",
    "The power is taken column by column.",
    "First add the products up into one dot product, and raise only that.",
    lambda X, Z, degree: ((X[:, None] * Z + 1.0) ** degree).sum(axis=2),
    lambda X, Z, degree: ((X[:, None] * Z * 1.0) ** degree).sum(axis=2) + 1,
    keeps=MISSED_IDEA,
)
add_input_mistakes(task)
