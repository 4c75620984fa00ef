"""Data and splits at the edges of what the tasks that fit and score models allow."""

import numpy as np

from grader.course.drivers.datasets import Dataset, Params, Splits, Synthetic, deal
from grader.course.shared.stand_ins import synthetic
from grader.scheme import Array

# Tiny, huge, not round, and nearly equal.
ODD_CS = [1e15 / 7, 3e-14, 1 / 3, 0.333337, 0.3333333]
ODD_GAMMAS = [2e-15 / 3, 7e13, 5e-15]
ROWS = 700  # enough for the contests below
# A contest of two models. Each fold counts the validation rows that both get right, that only
# the loser does, that only the winner does, and that neither does.
Contest = list[tuple[int, int, int, int]]
CLOSEST: Contest = [(210, 0, 1, 88), (210, 2, 0, 88), (210, 0, 1, 90)]
# Over two folds, the one model scores 1 and 0, and the other 0.5 twice. Any regard for the spread,
# the best fold or the worst one, however slight, then outweighs the closest of wins.
UNEVEN_WINNER: Contest = [(1, 0, 1, 0), (0, 1, 0, 1)]
UNEVEN_LOSER: Contest = [(1, 1, 0, 0), (0, 0, 1, 1)]
CONTESTS: dict[str, Contest] = {
    "a win by 1.5e-8": UNEVEN_WINNER + CLOSEST,
    "scores of nearly 0": [(0, 0, 0, 3), (0, 0, 1, 70)],
    "scores of nearly 1": [(3, 0, 0, 0), (210, 0, 1, 0)],
    "a winner that starts badly": [(0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 1, 0)],
}


def odd_datasets(n: int) -> list[Synthetic]:
    """Data sets of n rows, with features and labels that any cast, clip or rounding changes."""
    return [
        synthetic(
            n, [2**60 + 1, 2**60, -(2**40)], features=(1e15 / 7, -3e-14, 0.1, -1e15 / 3, 0.0)
        ),
        synthetic(n, ["a", "A", "a "], dtype=int, columns=3, features=(-(2**40) - 1,)),
        synthetic(n, [True, False], columns=1),
        synthetic(n, [1e12, 1e12 + 1, 1e12 + 2]),
    ]


def odd_splits() -> list[tuple[Dataset, Splits]]:
    """The fewest rows, splits that share one of their sides, and the odd data sets."""
    rows = np.arange(30)
    sharing = [(rows[:6], rows[18:]), (rows[4:16], rows[18:]), (rows[:6], rows[7:20])]
    odd = [(dataset, deal(13, 2, "shuffled")) for dataset in odd_datasets(13)]
    return [(synthetic(2), deal(2, 2, "tidy")), (synthetic(30), sharing), *odd]


def repeated_rows(n: int = 36, test: int = 0) -> tuple[Synthetic, Splits]:
    """n rows and `test` more, half of them copies, and splits of the n that part some copies."""
    return synthetic(n + test, repeats=True), deal(n, 3, "shuffled")


def rigged(dataset: Dataset, rows: Array, loser: Params, winner: Params, folds: Contest) -> Splits:
    """Splits, as positions in `rows`, on which the two models fare as the contest says."""
    train, rest = np.arange(6), np.arange(6, len(rows))
    lost, won = (
        (dataset.predictions(model, rows[train]) == dataset.codes)[rows[rest]]
        for model in (loser, winner)
    )
    kinds = [rest[kind] for kind in (lost & won, lost & ~won, ~lost & won, ~lost & ~won)]
    splits = []
    for counts in folds:
        parts = [kind[np.arange(count)] for kind, count in zip(kinds, counts, strict=True)]
        splits.append((train, np.concatenate(parts)))
    return splits


def contests(
    dataset: Dataset, rows: Array, first: Params, second: Params
) -> list[tuple[str, Splits]]:
    """Each contest by name, as the second model wins it. The first wins the closest one too."""
    name, closest = next(iter(CONTESTS)), UNEVEN_LOSER + CLOSEST
    won = [(each, rigged(dataset, rows, first, second, folds)) for each, folds in CONTESTS.items()]
    return [*won, (name, rigged(dataset, rows, second, first, closest))]
