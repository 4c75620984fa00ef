"""make_preprocessor: fill, scale and encode a table, column by column."""

from typing import Any

import numpy as np

from grader.course.ex18_messy_tables.messy_rows import (
    HOLE,
    Columns,
    draw_columns,
    features,
)
from grader.scheme import (
    CONVENTION,
    Array,
    Case,
    Draw,
    Drawn,
    Examples,
    Task,
    equals,
    wrong_choices,
)


def prepared(
    numeric: list[str], categorical: list[str], table: Columns, fitted: int, **choices: Any
) -> Array:
    from grader.course.drivers.tables import with_sorted_columns  # slow, as it loads scikit-learn

    return with_sorted_columns(features(table, numeric, categorical, slice(fitted), **choices))


def rows(fitted: int, **columns: Any) -> Case:
    """A table whose first rows are fitted on. Columns other than these four are in neither list."""
    numeric = [name for name in columns if name in ("age", "dose")]
    categorical = [name for name in columns if name in ("ward", "sex")]
    shown = "these columns: " + ", ".join(columns) if fitted > 40 else None
    table = {
        "id": [100 + row for row, _ in enumerate(zip(*columns.values(), strict=True))]
    } | columns
    label = (
        f"numeric={numeric}, categorical={categorical}, fitted on the first {fitted} rows of "
        f"{shown or table}, and applied to all"
    )
    return Case(label, numeric=numeric, categorical=categorical, table=table, fitted=fitted)


def draw_rows(draw: Draw) -> Case:
    fitted = draw.integer(1, 6)
    return rows(fitted, **draw_columns(draw, fitted + 2, 1))


task = Task(
    "make_preprocessor",
    3,
    equals(prepared, "The table of features, with its columns sorted,"),
    driver="grader.course.drivers.tables:prepare",
    hints=(
        "A ColumnTransformer takes a list of (a name, a transformer, its columns).",
        "The numbers need two steps, so their transformer is a pipeline. The words need one.",
        "For the numbers, chain SimpleImputer with the median and StandardScaler. For the words, "
        'use OneHotEncoder with handle_unknown="ignore": it makes a hole a category by itself.',
    ),
)
task.check(
    "holes, new categories and other columns",
    Examples(
        rows(4, age=[1, 2, HOLE, 9], ward=["a", "b", "a", HOLE]),
        rows(3, age=[1, 2, 9, HOLE, 5], ward=["a", "b", "a", "c", HOLE]),
        rows(4, age=[1e-20, 2e-20, 9e-20, HOLE], dose=[1e20, HOLE, 2e20, -9e20]),
        rows(3, dose=[5, 5, 5, 7]),
        rows(110, sex=[f"kind {number}" for number in range(111)]),
        # One list is empty, though the table has a column of that kind.
        rows(3, age=[1, 2, 9, 4], wards=[*"abab"]),
        rows(3, ward=[*"abab"], average=[1.5, 2, 9, 4]),
        rows(1100, ward=["b", "c", *["a"] * 1099]),
        # A column that is mostly holes, a far outlier, and other columns with similar names.
        rows(
            12,
            age=[HOLE] * 11 + [0, 1e7, HOLE],
            dose=[1e6 + row**2 / 7 for row in range(14)],
            sex=[HOLE] * 11 + ["f", "F", "f"],
            average=[*range(14)],
            wards=[*"ab" * 7],
        ),
    ),
)
task.check("any table", Drawn(draw_rows, 6))

wrong = wrong_choices(task, prepared)
wrong(
    "not-the-median",
    "The holes are not filled with the median.",
    "SimpleImputer uses the mean unless it is told otherwise, and one wild value drags that along.",
    CONVENTION,
    filler=[np.nanmean, lambda values: 0],
)
wrong(
    "numbers-not-scaled",
    "The numbers are not standardised.",
    "Put the imputer and the scaler in one pipeline, and give that the numeric columns.",
    CONVENTION,
    scaled=[False],
)
wrong(
    "hole-given-commonest-word",
    "A missing word is replaced by the commonest one.",
    "That a value is missing may itself say something. Keep it as a category of its own.",
    CONVENTION,
    hole_is_category=[False],
)
task.always_shows(
    "new-category-raises",
    "A category that was not in the fitted rows raises an error.",
    "New rows will bring new words. See OneHotEncoder's handle_unknown.",
    lambda run: run.raised("unknown categor"),
    keeps=CONVENTION,
)
