"""Folds that are returned in another form. Each is reread, and judged as it then stands."""

from collections.abc import Callable
from itertools import chain
from typing import Any

import numpy as np

from grader.course.ex01_folds.judges import (
    RANDOMNESS,
    deals,
    read_splits,
    size,
    validations,
)
from grader.scheme import (
    CONVENTION,
    SLIP,
    Array,
    Run,
    Task,
    attempt,
)


def reread(read: Callable[[Any, Run], Any]) -> Callable[[Run], Run]:
    """The mend that takes `read(result, run)` for each deal, if the first then becomes pairs."""

    def mend(run: Run) -> Run:
        if not run.failed or run.flaw in RANDOMNESS:
            return run
        if not attempt(read_splits, first := read(run.value, run)):
            return run
        others = [read(deal, run) for deal in deals(run)[1:]]
        again = {"again": read(run.seen["again"], run)} if "again" in run.seen else {}
        return (
            run.giving(first, others=others, reread=True, **again)
            if run.seen
            else run.giving(first)
        )

    return mend


def paired(folds: Any, run: Run) -> Any:
    """Each validation fold with the other rows, if there are as many as a deal could have."""
    if len(folds) < run["k"] or any(np.ndim(fold) != 1 for fold in folds):
        return None
    return [[np.setdiff1d(np.arange(size(run)), fold), fold] for fold in folds]


def from_fold_numbers(numbers: Any, run: Run) -> Any:
    distinct = np.unique(numbers)
    fits = np.shape(numbers) == (size(run),) and len(distinct) == run["k"]
    return paired([np.flatnonzero(numbers == one) for one in distinct], run) if fits else None


def from_two_lists(both: Any, run: Run) -> Any:
    pairs = list(map(list, zip(*both, strict=True)))
    return pairs if len(both) == 2 and len(pairs) == run["k"] else None


def from_parts(kind: str, read: Callable[[Array], Array]) -> Callable[[Any, Run], Any]:
    """Reads each part of each pair, if some part is an array of this kind."""

    def parts(splits: Any, run: Run) -> Any:
        arrays = [list(map(np.asarray, pair)) for pair in splits]
        if any(part.dtype.kind == kind for part in chain(*arrays)):
            return [[read(p) if p.dtype.kind == kind else p for p in pair] for pair in arrays]
        return None

    return parts


def whole(rows: Array) -> Array:
    return rows.astype(int) if (rows % 1 == 0).all() else rows


def swapped(splits: Any, run: Run) -> Any:
    sizes = np.sum([list(map(len, pair)) for pair in splits], axis=0)
    return [pair[::-1] for pair in splits] if sizes[0] <= sizes[1] or run["k"] == 2 else None


def from_one(splits: Any, run: Run) -> Any:
    rows = list(chain(*validations(splits)))
    counted = min(rows) > 0 and max(rows) <= size(run) and run.flaw != "train"
    return [[np.subtract(part, 1) for part in pair] for pair in splits] if counted else None


def without_numbers(items: Any) -> Any:
    """From (number, train, validation), or from (number, (train, validation))."""
    rests = [[part for part in item if not isinstance(part, int)] for item in items]
    return [rest[0] if len(rest) == 1 else rest for rest in rests]


def add_form_mistakes(task: Task) -> None:
    task.mended_by(
        "swapped-pair",
        "The pairs are (validation, train).",
        "The large part, which the model learns from, comes first. With k = 2 the halves look "
        "alike, which hides this.",
        reread(swapped),
        keeps=CONVENTION,
    )
    task.mended_by(
        "validation-only",
        "Only the validation folds are returned.",
        "Pair each with its training rows: all the rows outside it.",
        reread(paired),
        keeps=CONVENTION,
    )
    task.mended_by(
        "masks-for-indices",
        "The folds are masks, not row numbers.",
        "Return the positions at which a mask is True.",
        reread(from_parts("b", np.flatnonzero)),
        keeps=CONVENTION,
    )
    task.mended_by(
        "float-indices",
        "The indices are floats, which NumPy cannot index with.",
        "np.zeros and np.array([]) make floats unless told otherwise, and so does joining an "
        "empty list to an array.",
        reread(from_parts("f", whole)),
        keeps=SLIP,
    )
    task.mended_by(
        "one-based",
        "The rows are counted from 1.",
        "In Python the first row is 0.",
        reread(from_one),
        keeps=SLIP,
    )
    task.mended_by(
        "fold-numbers",
        "A fold number is returned for each row.",
        "Turn those into k pairs: the rows with another number, and the rows with that number.",
        reread(from_fold_numbers),
        keeps=CONVENTION,
    )
    task.mended_by(
        "two-lists",
        "The trains and the validation folds come as two lists.",
        "Return one list, with a (train, validation) pair for each fold.",
        reread(from_two_lists),
        keeps=CONVENTION,
    )
    task.mended_by(
        "nested-indices",
        "The indices are wrapped in a further level.",
        "Each part is one flat array. np.where gives a tuple of arrays, np.argwhere a column, and "
        "a list of folds has to be joined with np.concatenate.",
        reread(
            lambda splits, run: (
                [[np.hstack([*map(np.ravel, part)]) for part in pair] for pair in splits]
                if run.flaw == "shape"
                else None
            )
        ),
        keeps=SLIP,
    )
    task.mended_by(
        "numbered-pairs",
        "Each pair comes with the number of its fold.",
        "An item of the result is just (train, validation).",
        reread(lambda splits, run: without_numbers(splits) if run.unreadable else None),
        keeps=CONVENTION,
    )
