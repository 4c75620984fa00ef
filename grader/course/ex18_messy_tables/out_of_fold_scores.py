"""out_of_fold_scores: cross-validate on a DataFrame, with all preparation inside the folds."""

from typing import Any

import numpy as np

from grader.course.drivers.datasets import Splits
from grader.course.ex18_messy_tables.messy_rows import HOLE, Columns, draw_columns, features
from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    Array,
    Case,
    Draw,
    Drawn,
    Examples,
    Task,
    contrasted,
    equals,
    fails_only_when,
    wrong_choices,
)


def scores(
    table: Columns,
    index: list[Any],
    label: str,
    splits: Splits,
    dtypes: object = None,
    *,
    with_label: bool = False,
    by_fold: bool = False,
    **choices: Any,
) -> Array:
    from grader.course.drivers.tables import Centres  # slow, as it loads scikit-learn

    names, y = [name for name in table if with_label or name != label], np.array(table[label])
    numeric = [name for name in names if np.array(table[name]).dtype.kind in "if"]
    found = np.zeros(len(y))
    for train, validation in splits:
        X = features(table, numeric, [n for n in names if n not in numeric], train, **choices)
        found[validation] = Centres().fit(X[train], y[train]).decision_function(X[validation])
    return found[np.concatenate([rows for _, rows in splits])] if by_fold else found


def folded(k: int, label: str, index: Any = None, **columns: Any) -> Case:
    """A table whose rows are dealt into k folds, two at a time, starting from the last."""
    rows = np.arange(len(columns[label]))[::-1]
    splits = [(rows[rows // 2 % k != fold], rows[rows // 2 % k == fold]) for fold in range(k)]
    return Case(table=columns, index=index or sorted(rows.tolist()), label=label, splits=splits)


def draw_table(draw: Draw) -> Case:
    n, classes = draw.integer(4, 9), draw.choice([(0, 1), ("yes", "no")])
    index = draw.choice([None, [*range(n)][::-1], [10 + row // 2 for row in range(n)]])
    return folded(2, "ill", index, ill=[*classes * n][:n], **draw_columns(draw, n, 3))


def of_other_dtypes() -> Case:
    """Numbers and words in other types than pandas' usual ones. The float32 column stays exact."""
    numbers = {"a": [-1.0, 1.0] * 4, "b": [3, 1, 4, 1, 5, 9, 2, 6], "c": [0, 1, 1, 1, 0, 0, 2, 1]}
    words = {"d": [*"xyxxyzxy"], "e": ["1", "2", "10", HOLE, "2", "1", "1", "3"]}
    case = folded(2, "y", y=[0, 1] * 4, **numbers, **words)
    dtypes = {"a": "float32", "b": "int32", "c": "uint8", "d": "category", "e": "object"}
    return Case(**case.args, dtypes=dtypes)


def with_rows_left_out() -> Case:
    """Folds of one row, each trained on only some others. Two rows are equal, and one is empty."""
    rows = np.arange(6)
    splits = [((row + np.arange(4, 0, -1)) % 6, np.array([row])) for row in rows]
    table = {"age": [1, 1, HOLE, 4, 900, 2], "ward": ["a", "a", HOLE, "c", "b", "d"]}
    return Case(**folded(2, "y", y=[9, 9, 10, 9, 10, 10], **table).args | {"splits": splits})


def has_own_index(table: Columns, index: list[Any], *rest: Any) -> bool:
    """Whether the index is anything but the rows' positions."""
    return index != [*range(len(index))]


AGES, WARDS = [1, 30, HOLE, 4, 8, 2], ["a", "b", "a", "c", HOLE, "a"]
task = Task(
    "out_of_fold_scores",
    4,
    equals(scores, "The array of scores"),
    driver="grader.course.drivers.tables:score_rows",
    most_edits=1,
    hints=(
        "Part the label from the features first. Then sort the other columns by their dtype.",
        "Chain your preprocessor and the model in a pipeline, and fit that afresh for each split. "
        "The splits hold positions, so pick rows with .iloc.",
        "Start from an array of n zeros. For each split, fit the pipeline on the training rows, "
        "and store its decision_function for the validation rows at their positions.",
    ),
)
task.check(
    "holes, words and any index",
    Examples(
        folded(3, "ill", age=AGES, ward=WARDS, ill=[0, 1] * 3),
        folded(2, "y", [5, 3, 1, 0, 2, 4], y=["no", "yes"] * 3, ward=WARDS, visits=[*range(6)]),
        folded(
            2, "y", [*"aabb"], a=[1e-20, 3e-20, HOLE, 8e-20], b=[1e20, 0, 2e20, 5], y=[1, 2] * 2
        ),
        folded(2, "ill", ward=WARDS, ill=[1, -1] * 3),
        # As when two tables are stacked: rows of different folds share a label.
        folded(3, "ill", [0, 1, 2] * 2, age=AGES, ward=WARDS, ill=[0, 1] * 3),
        # Names that hold the label's, or lie within it, and columns that never vary.
        folded(2, "ill", id=[*range(6)], ill=[0, 1] * 3, bill=[7] * 6, il=["a"] * 6, i=AGES),
        # Numbers that take only two values, and words that are all different.
        folded(2, "y", y=[0, 1] * 3, a=[0, 1, 1, 0, 1, 1], b=[2.0, 5.0] * 3, c=[*"uvwxyz"]),
        # Columns that are nearly all holes.
        folded(2, "y", y=[0, 1] * 12, a=[1, 9, 4, *[HOLE] * 21], b=[*"uvw", *[HOLE] * 21]),
        folded(2, "y", y=[0, 1, 1] * 110, a=[f"w{row % 110}" for row in range(330)]),
        of_other_dtypes(),
        with_rows_left_out(),
    ),
)
task.check("any table", Drawn(draw_table, 4))

wrong = wrong_choices(task, scores)
wrong(
    "prepared-on-all-rows",
    "The validation rows help to prepare the table.",
    "A median, a scale and a list of categories are all learnt. Fit them within each split.",
    MISSED_IDEA,
    caps=True,
    leaks=[("fill", "scale", "code"), ("fill",), ("code",), ("fill", "code")],
)
wrong(
    "label-among-features",
    "The label is one of the features.",
    "The model then reads off the answer. Drop that column before you sort the others by dtype.",
    MISSED_IDEA,
    caps=True,
    with_label=[True],
)
wrong(
    "in-order-of-folds",
    "The scores come fold by fold, not in the order of the table.",
    "Store each fold's scores at the positions of its validation rows.",
    CONVENTION,
    by_fold=[True],
)
task.proven_by(
    "rows-by-index-label",
    "Rows are picked or matched by their index label, not by their position.",
    "The code works only if the index is 0, 1, 2 and so on. The splits hold positions, but .loc, "
    "y[train] on a Series, and joining tables all go by the index. Use .iloc or NumPy arrays, for "
    "the classes too.",
    contrasted(
        fails_only_when(has_own_index), lambda run: [{"index": [*range(len(run["index"]))]}]
    ),
    keeps=CONVENTION,
)
