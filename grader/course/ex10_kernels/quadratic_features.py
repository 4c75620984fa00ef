"""Kernels: explicit features, and the kernels that stand in for them."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from grader.course import data
from grader.course.fits import Array, splice_of
from grader.course.judges import features
from grader.course.judges.features import quadratic
from grader.course.rules import FROM_SCRATCH
from grader.engine.cases import Case, Drawn, Examples, Lesson, Variant
from grader.engine.draw import Draw
from grader.engine.task import Exercise

exercise = Exercise("ex10_kernels", "Kernels", FROM_SCRATCH)
DRIVERS = "grader.course.drivers.features"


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
