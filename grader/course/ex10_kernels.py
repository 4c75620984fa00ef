"""Kernels: explicit features, and the kernels that stand in for them."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.course import data
from grader.course.fits import Array, splice_of
from grader.course.judges import features
from grader.course.judges.features import quadratic, rbf, squared_distances
from grader.course.rules import FROM_SCRATCH
from grader.engine.cases import Case, Drawn, Examples, Lesson, Variant
from grader.engine.draw import Draw
from grader.engine.task import Exercise, Task, equals

exercise = Exercise("ex10_kernels", "Kernels", FROM_SCRATCH)
DRIVERS = "grader.course.drivers.features"
PAIRWISE = "sklearn.metrics.pairwise"


def samples(X: Any, Z: Any, **more: float) -> Case:
    return Case(X=np.array(X), Z=np.array(Z), **more)


def draw_samples(draw: Draw, **more: float) -> Case:
    columns = draw.integer(1, 5)
    X, Z = (draw.numbers(draw.integer(1, 3), columns) for _ in range(2))
    return Case(X=X, Z=Z, **more)


def scaled_wines() -> Array:
    X, _ = data.wine()
    return np.asarray((X - X.mean(axis=0)) / X.std(axis=0))


def on_real_rows(sequences: int, **more: float) -> Lesson:
    def build(variant: Variant) -> Iterator[Case]:
        wines, splice = scaled_wines(), splice_of(variant)
        settings = "".join(f", {name}={value}" for name, value in more.items())
        yield Case(f"scaled wines in X and Z{settings}", X=wines[::15], Z=wines[1::25], **more)
        X, Z = np.array(splice.X_train[:sequences]), np.array(splice.X_test[: sequences // 2])
        yield Case(f"splice sequences in X and Z{settings}", X=X, Z=Z, **more)

    return Lesson(build)


def name_matrix_mistakes(task: Task, kernel: Callable[..., Array]) -> None:
    task.acts_like(
        "transposed",
        "The matrix is transposed. Its rows belong to X, and its columns to Z.",
        lambda *case: kernel(*case).T,
    )
    task.acts_like(
        "one-set-only",
        "One set of samples is compared with itself. To predict, a model compares new rows with "
        "its training rows, so X and Z are different sets.",
        lambda X, Z, setting: kernel(X, X, setting),
        lambda X, Z, setting: kernel(Z, Z, setting),
    )
    task.acts_like(
        "assumes-symmetry",
        "One half of the matrix is a mirror image of the other. That holds only when Z is X: in "
        "general, X[0] with Z[1] has nothing to do with X[1] with Z[0].",
        *(
            lambda X, Z, setting, half=half: (
                features.mirrored(kernel(X, Z, setting))[half] if len(X) == len(Z) else None
            )
            for half in (0, 1)
        ),
    )
    task.proven_by(
        "rows-paired",
        "Row i of X meets only row i of Z. The kernel needs every row of X with every row of Z, "
        "and the two may differ in length.",
        features.rows_paired(kernel),
    )
    task.acts_like(
        "integer-array",
        "The values are cut to whole numbers. An array of integers, such as one that takes its "
        "type from X, drops the fraction of whatever is stored in it.",
        lambda *case: np.trunc(kernel(*case)),
        lambda X, Z, setting: kernel(X, Z, setting).astype(X.dtype),
        lambda X, Z, setting: kernel(X, Z, setting).astype(np.result_type(X, Z)),
    )


task = exercise.task(
    "quadratic_features",
    3,
    features.judge_quadratic,
    driver=f"{DRIVERS}:lift_both",
    essence=features.dot_products,
    hints=(
        "Multiply (x·z + 1)² out by hand for two columns, and look at what kinds of term appear.",
        "There is a constant, a term for each column, one for each square and one for each pair "
        "of columns. Split each into a factor from x and the same factor from z.",
        "A term that occurs twice needs either two equal features, or one that carries √2, since "
        "both rows bring that factor. Loop over the columns and their pairs, in floats.",
    ),
)
task.check(
    "the features of simple samples",
    Examples(
        samples([[3.0]], [[0.5], [-2.0]]),
        samples([[1.0, 2.0], [3.0, 1.0]], [[-1.0, 0.5]]),
        samples([[1, 2], [3, 1]], [[0, 1], [0, -2]]),
        samples([[1.0, 2.0, -3.0]], [[2.0, 0.5, 1.0], [0.0, 0.0, 0.0]]),
        samples([[1.0, -2.0, 3.0, 0.7]], [[2.0, 1.0, 1.5, -1.0]]),
    ),
)
task.check("the features of any samples", Drawn(draw_samples, 15))
task.check("the features of wines and sequences", on_real_rows(2))
# Each model weighs the constant, linear, square and mixed terms. The right weights are 1, 2, 1, 2.
for mistake, advice, weights in [
    (
        "no-root-two",
        "The terms that occur twice are counted once. Multiplied out, (x·z + 1)² has a factor 2 "
        "on its linear and its mixed terms, and the two rows must supply it between them.",
        [(1, 1, 1, 1)],
    ),
    (
        "mixed-terms-once",
        "The products of two different columns count too little. Each occurs twice in (x·z)², "
        "once in either order. Samples with a single column hide this.",
        [(1, 2, 1, 1)],
    ),
    (
        "linear-terms-once",
        "The linear terms count too little. Multiplied out, (x·z + 1)² holds x·z twice.",
        [(1, 1, 1, 2)],
    ),
    (
        "root-two-on-squares",
        "The squares count too much. A column times itself occurs only once in (x·z)², unlike a "
        "product of two different columns.",
        [(1, 2, 2, 2), (2, 2, 2, 2), (1, 2, 3, 2)],
    ),
    (
        "two-for-root-two",
        "The factor 2 is applied to each row. Both rows bring their factor to the dot product, so "
        "it arrives as 4.",
        [(1, 4, 1, 4), (1, 4, 1, 2)],
    ),
    (
        "mixed-terms-twice",
        "The products of two different columns count too much. Either list both orders of a pair "
        "as they are, or list one order with a factor, but do not do both.",
        [(1, 2, 1, 4), (1, 2, 2, 4)],
    ),
    (
        "no-constant",
        "The constant feature is missing. (x·z + 1)² is 1 even when x is all zeros, so one "
        "feature cannot depend on x.",
        [(0, 2, 1, 2)],
    ),
    (
        "no-mixed-terms",
        "The products of two different columns are missing. The square of a sum is more than the "
        "sum of the squares.",
        [(1, 2, 1, 0), (1, 1, 1, 0), (0, 2, 1, 0), (0, 1, 1, 0)],
    ),
    (
        "no-linear-terms",
        "The linear terms are missing. The + 1 inside the square brings x·z itself into the sum.",
        [(1, 0, 1, 2), (0, 0, 1, 2)],
    ),
]:
    task.acts_like(mistake, advice, *(quadratic(*w) for w in weights), view=features.dot_products)
task.proven_by(
    "fixed-columns",
    "The map is written for a fixed number of columns. X may have any number: loop over them, and "
    "over their pairs.",
    features.fixed_columns,
)
task.always_shows(
    "integer-array",
    "The features are cut to whole numbers. An array that takes its type from an integer X drops "
    "the fraction of whatever is stored in it.",
    features.truncated,
)
task.always_shows(
    "some-pairs-missing",
    "Not every pair of columns has its product. With three columns or more, the square also mixes "
    "those that are not neighbours.",
    features.too_narrow,
)
task.always_shows(
    "lost-digits",
    "Only the first few digits are right. A root that is typed out, a rounded result and float32 "
    "all lose precision: let NumPy compute with all the digits.",
    features.nearly_right,
)
task.always_shows(
    "depends-on-other-rows",
    "A sample's features depend on the other rows of the call. Training and test rows are lifted "
    "separately, so each row must be lifted from its own values alone.",
    lambda run: run.about == "between calls",
)
task.acts_like(
    "kernel-for-features",
    "That is the kernel matrix, not the features. The task is to find rows whose dot products "
    "give that matrix.",
    lambda X, Z: (X @ X.T + 1) ** 2,
)


def polynomial(X: Array, Z: Array, degree: int) -> Array:
    return np.array([[(float(x @ z) + 1) ** degree for z in Z] for x in X])


task = exercise.task(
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
name_matrix_mistakes(task, polynomial)
task.acts_like(
    "one-outside-power",
    "The 1 is added after the power. It belongs inside, where it brings in the terms of every "
    "lower degree.",
    lambda X, Z, degree: (X @ Z.T) ** degree + 1,
)
task.acts_like(
    "no-constant",
    "The + 1 is missing. Without it the kernel has only the terms of the highest degree.",
    lambda X, Z, degree: (X @ Z.T) ** degree,
)
task.acts_like(
    "degree-ignored",
    "The power is fixed. It has to follow the argument degree.",
    *(lambda X, Z, degree, fixed=fixed: polynomial(X, Z, fixed) for fixed in (1, 2, 3)),
)
task.acts_like(
    "scaled-dot-product",
    "The dot product is divided by the number of columns. That is scikit-learn's default, but "
    "this kernel takes x·z as it is.",
    lambda X, Z, degree: polynomial(X / X.shape[1], Z, degree),
)
task.acts_like(
    "repeated-squaring",
    "The result is squared again and again. Each step should multiply by x·z + 1 once more, not "
    "by the product so far.",
    lambda X, Z, degree: (X @ Z.T + 1.0) ** 2 ** (degree - 1),
)
task.acts_like(
    "negative-base-lost",
    "Negative values of x·z + 1 are lost. A whole power of a negative number is well defined, and "
    "this kernel may be negative.",
    lambda X, Z, degree: (X @ Z.T + 1).clip(min=0) ** degree,
    lambda X, Z, degree: abs(polynomial(X, Z, degree)),
)
task.acts_like(
    "matrix-power",
    "The matrix is multiplied by itself. The power applies to each entry on its own.",
    lambda X, Z, degree: np.linalg.matrix_power(X @ Z.T + 1, degree),
)

task = exercise.task(
    "rbf_kernel",
    2,
    equals(rbf, "The kernel"),
    bans=(f"{PAIRWISE}.rbf_kernel", f"{PAIRWISE}.pairwise_kernels"),
    hints=(
        "Each entry depends only on how far apart two samples are.",
        "First build the (n, m) matrix of squared distances: for each pair of rows, square the "
        "differences and add them up over the columns.",
        "Subtract one row of X from all of Z at a time, or broadcast. No root is needed. Multiply "
        "the squared distances by minus gamma, and take np.exp of that.",
    ),
)
task.check(
    "the kernel of simple samples",
    Examples(
        samples([[0.0, 0.0], [1.0, 2.0]], [[0.0, 0.0], [3.0, -1.0]], gamma=0.1),
        samples([[0, 0]], [[0, 0], [3, 4]], gamma=0.04),
        samples([[2], [-1], [0]], [[0.25], [1.5]], gamma=3.0),
        samples([[0.5, -1.0, 2.0]], [[0.51, -1.02, 2.0]], gamma=1000.0),
        samples([[1000.1, 20.0]], [[1000.4, 21.0], [900.0, 0.0]], gamma=0.5),
    ),
)
task.check(
    "the kernel of any samples",
    Drawn(lambda draw: draw_samples(draw, gamma=draw.choice([0.1, 0.01, 0.003, 1.0, 2.5]))),
)
task.check("the kernel of wines and sequences", on_real_rows(10, gamma=0.01))
name_matrix_mistakes(task, rbf)
task.acts_like(
    "distance-not-squared",
    "The distance is not squared. A norm has already taken the root, and the kernel needs what "
    "was under it. Distances of 0 and 1 hide this.",
    lambda X, Z, gamma: np.exp(-gamma * np.sqrt(squared_distances(X, Z))),
)
task.acts_like(
    "gamma-as-sigma",
    "Gamma is treated as a width. Other texts write this kernel with a width σ, which divides. "
    "Gamma multiplies the squared distance, with no other factor.",
    *(
        lambda X, Z, gamma, c=c, power=power: rbf(X, Z, c * gamma**power)
        for c, power in [(0.5, -2), (1, -2), (0.5, -1), (1, -1), (0.5, 1)]
    ),
)
task.acts_like(
    "gamma-squared",
    "Gamma is squared along with the distance. Square the distance first, and then multiply.",
    lambda X, Z, gamma: rbf(X, Z, gamma**2),
)
task.acts_like(
    "norms-on-one-axis",
    "The squared lengths are added along the wrong axis. Those of X belong to the rows of the "
    "matrix and those of Z to its columns, but a flat array always broadcasts as a row.",
    lambda X, Z, gamma: np.exp(-gamma * ((X**2).sum(axis=1) + (Z**2).sum(axis=1) - 2 * X @ Z.T)),
)
task.acts_like(
    "no-minus",
    "The minus sign is missing. A similarity falls as the distance grows, and never exceeds 1.",
    lambda X, Z, gamma: rbf(X, Z, -gamma),
)
task.acts_like(
    "gamma-ignored",
    "Gamma has no effect. It sets how fast the similarity falls, so it belongs in the exponent.",
    lambda X, Z, gamma: rbf(X, Z, 1),
    lambda X, Z, gamma: rbf(X, Z, 1 / X.shape[1]),
)
task.acts_like(
    "wrong-distance",
    "The distance is not the Euclidean one. Square each column's difference first, and then add "
    "the squares up.",
    lambda X, Z, gamma: np.exp(-gamma * abs(X[:, None] - Z).sum(axis=2)),
    lambda X, Z, gamma: np.exp(-gamma * abs(X[:, None] - Z).sum(axis=2) ** 2),
    lambda X, Z, gamma: np.exp(-gamma * (X[:, None] - Z).sum(axis=2) ** 2),
    lambda X, Z, gamma: rbf(X, Z, gamma / X.shape[1]),
)
task.acts_like(
    "wrong-expansion",
    "The square is multiplied out wrongly. Check the sign and the factor of the middle term: a "
    "sample must be at distance 0 from itself.",
    *(
        lambda X, Z, gamma, c=c: np.exp(-gamma * (squared_distances(X, Z) + c * X @ Z.T))
        for c in (1, 2, 4)
    ),
)
