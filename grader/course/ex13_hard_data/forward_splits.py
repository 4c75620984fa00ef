"""forward_splits: validate on blocks of the future, after a gap."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.course.ex01_folds.judges import read_splits
from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    SLIP,
    Case,
    Draw,
    Drawn,
    Examples,
    Run,
    Task,
    Wrong,
    count,
    fails_only_when,
    require,
    show,
    wrong_choices,
)

Blocks = list[tuple[int, int]]


def from_the_end(n: int, k: int, size: int) -> Blocks:
    return [(n - left * size, n - (left - 1) * size) for left in range(k, 0, -1)]


def from_the_start(n: int, k: int, size: int) -> Blocks:
    return [(number * size, (number + 1) * size) for number in range(1, k + 1)]


def splits(
    n: int,
    k: int,
    gap: int,
    *,
    size: Callable[[int, int, int], int] = lambda n, k, gap: n // (k + 1),
    blocks: Callable[[int, int, int], Blocks] = from_the_end,
    cut: Callable[[int], tuple[int, int, int]] = lambda gap: (gap, 0, 0),
    train: Callable[[list[int], range, int, int], Any] = lambda past, block, n, first: past,
    validation: Callable[[int, int, int], range] = lambda start, end, n: range(start, end),
    finish: Callable[[list[Any]], list[Any]] = lambda pairs: pairs,
) -> list[Any]:
    """`cut` moves the end of train back, and the start and the end of its block forward."""
    pairs, edges, (back, later, longer) = [], blocks(n, k, size(n, k, gap)), cut(gap)
    for start, end in edges:
        block = validation(start + later, end + longer, n)
        rows = train(list(range(start - back)), block, n, edges[0][0] - back)
        pairs.append([list(rows), list(block)])
    return finish(pairs)


def in_words(rows: list[int]) -> str:
    is_run = len(rows) > 3 and rows == list(range(rows[0], rows[-1] + 1))
    return f"rows {rows[0]} to {rows[-1]}" if is_run else show(rows[:12]) + "..." * (len(rows) > 12)


def judge_splits(run: Run) -> None:
    got, k = read_splits(run.value), run["k"]
    require(len(got) == k, f"The result holds {count(len(got), 'pair')}, but k is {k}.", "count")
    for number, (pair, expected) in enumerate(zip(got, run.of(splits), strict=True)):
        for name, side in (("validation", 1), ("train", 0)):
            if pair[side] != expected[side]:
                peeks = max(pair[0], default=-1) >= min(pair[1], default=run["n"])
                raise Wrong(
                    f"In split {number}, {name} is {in_words(pair[side])}, but should be "
                    f"{in_words(expected[side])}.",
                    keeps=MISSED_IDEA if peeks else None,
                )


def draw_series(draw: Draw) -> Case:
    k = draw.integer(2, 6)
    n = k + 1 + draw.integer(0, 30)
    return Case(n=n, k=k, gap=draw.integer(0, n - k * (n // (k + 1)) - 1))


def series(*sizes: tuple[int, int, int]) -> Examples:
    return Examples(*(Case(n=n, k=k, gap=gap) for n, k, gap in sizes))


task = Task(
    "forward_splits",
    3,
    judge_splits,
    hints=(
        "Draw the rows as a line, and mark off the k validation blocks from its right-hand end.",
        "The size of a block is n // (k + 1), so the first one starts at n - k·size. Whatever is "
        "left over goes to the first training set.",
        "For each block, validation runs from its start for size rows, and train from 0 up to, but "
        "not including, its start minus the gap.",
    ),
)
task.check("blocks that fit exactly", series((6, 2, 0), (12, 3, 0), (3, 2, 0)))
task.check("leftover rows, and a gap", series((8, 2, 0), (9, 2, 1), (15, 3, 2), (11, 3, 4)))
task.check("any series", Drawn(draw_series, 12))
task.check("long series", series((3600, 2, 1100), (303, 300, 1)))


def agrees(run: Run, predicted: list[Any]) -> bool:
    """Rows past either end are left out, as a slice would leave them."""

    def within(pairs: Any) -> list[Any]:
        return [[[row for row in rows if 0 <= row < run["n"]] for rows in pair] for pair in pairs]

    return within(read_splits(run.value)) == within(predicted)


def evenly(n: int, k: int, size: int) -> Blocks:
    return [(int(part[0]), int(part[-1]) + 1) for part in np.array_split(range(n), k + 1)[1:]]


wrong = wrong_choices(task, splits, fits=agrees)
wrong(
    "trains-on-the-future",
    "train holds rows that come after the validation block.",
    "In use, a model knows only the past. Stop train before the block begins.",
    MISSED_IDEA,
    train=[
        lambda past, block, n, first: [*past, *range(block.stop, n)],
        lambda past, block, n, first: [*past, *range(block.stop + block.start - len(past), n)],
        lambda past, block, n, first: [row for row in range(n) if row not in block],
    ],
)
wrong(
    "train-holds-validation",
    "train reaches into the validation block.",
    "It has to stop gap rows before the block starts.",
    MISSED_IDEA,
    train=[lambda past, block, n, first: range(len(past) + len(block))],
    cut=[lambda gap: (gap - 1, 0, 0), lambda gap: (-gap, 0, 0)],
)
wrong(
    "gap-ignored",
    "The gap is ignored.",
    "Neighbours in time are alike, so the last gap rows before a block must stay out of train.",
    MISSED_IDEA,
    cut=[lambda gap: (0, 0, 0)],
)
wrong(
    "gap-too-wide",
    "The gap is one row too wide.",
    "A range already stops before its end, so subtract only the gap.",
    SLIP,
    cut=[lambda gap: (gap + 1, 0, 0)],
)
wrong(
    "gap-moves-validation",
    "The gap is taken from the validation block.",
    "The blocks are the same for any gap. It is train that ends earlier.",
    CONVENTION,
    cut=[lambda gap: (0, gap, 0), lambda gap: (0, gap, gap)],
    size=[lambda n, k, gap: (n - gap) // (k + 1)],
)
wrong(
    "gap-at-the-start",
    "The gap is taken from the start of train.",
    "The rows to leave out are the last ones, next to the validation block.",
    MISSED_IDEA,
    train=[lambda past, block, n, first: range(block.start - len(past), block.start)],
)
wrong(
    "counted-from-the-start",
    "The blocks are counted from the first row.",
    "When k + 1 does not divide n, the leftover rows belong to the first train. Count back from "
    "the last row.",
    CONVENTION,
    blocks=[
        from_the_start,
        lambda n, k, size: [*from_the_start(n, k - 1, size), (k * size, n)],
        evenly,
    ],
)
wrong(
    "wrong-block-size",
    "The blocks have the wrong size.",
    "The rows make k + 1 parts, since the first is only ever trained on. Round their size down.",
    CONVENTION,
    size=[
        lambda n, k, gap: n // k,
        lambda n, k, gap: -(-n // (k + 1)),
        lambda n, k, gap: round(n / (k + 1)),
    ],
)
wrong(
    "sliding-window",
    "train forgets the oldest rows.",
    "That is a sliding window. Here every train starts at row 0, and grows.",
    CONVENTION,
    train=[
        lambda past, block, n, first: past[-first:],
        lambda past, block, n, first: past[-len(block) :],
        lambda past, block, n, first: past[max(block.start - len(block), 0) :],
    ],
)
wrong(
    "train-never-grows",
    "Every split has the first split's train.",
    "A block that has been validated joins the past for the splits after it.",
    CONVENTION,
    train=[lambda past, block, n, first: past[:first]],
)
wrong(
    "validates-all-the-future",
    "Each validation block runs on to the last row.",
    "The blocks follow one another, and all have the same size.",
    CONVENTION,
    validation=[lambda start, end, n: range(start, n)],
)
wrong(
    "block-off-by-one",
    "Each block is a row too long or too short.",
    "A range includes its start, and stops just before its end.",
    SLIP,
    validation=[
        lambda start, end, n: range(start, end + 1),
        lambda start, end, n: range(start, end - 1),
    ],
)
wrong(
    "latest-first",
    "The splits run backwards in time.",
    "Return the one with the earliest block first.",
    CONVENTION,
    finish=[lambda pairs: pairs[::-1]],
)
wrong(
    "swapped-pair",
    "The pairs are (validation, train).",
    "The past, which the model learns from, comes first.",
    CONVENTION,
    finish=[lambda pairs: [pair[::-1] for pair in pairs]],
)
wrong(
    "splits-missing",
    "Not all k splits are returned.",
    "Check where your loop starts and ends, and that the return comes after it.",
    SLIP,
    finish=[lambda p: p[:-1], lambda p: p[1:], lambda p: p[:1], lambda p: p[-1:]],
)
task.mended_by(
    "one-based",
    "The rows are counted from 1.",
    "In Python the first row is 0.",
    lambda run: run.giving([[np.subtract(rows, 1) for rows in pair] for pair in run.value]),
    keeps=SLIP,
)
task.mended_by(
    "not-in-time-order",
    "The indices are not in ascending order.",
    "The rows are in time order, and nothing is shuffled.",
    lambda run: run.giving([[np.sort(rows) for rows in pair] for pair in run.value]),
    keeps=SLIP,
)
task.always_shows(
    "float-indices",
    "The indices are floats, which NumPy cannot index with.",
    "/ always gives a float. The size of a block is rounded down, with //.",
    lambda run: run.flaw == "float",
    keeps=SLIP,
)
task.proven_by(
    "no-gap-fails",
    "The code fails when the gap is 0.",
    "A slice that ends at -0 ends at 0, and is empty.",
    fails_only_when(lambda n, k, gap: gap == 0),
    keeps=SLIP,
)
