"""The known ways to get folds wrong, each with the symptom that proves it."""

from collections.abc import Callable
from itertools import chain, pairwise
from typing import Any

import numpy as np

from grader.course.ex01_folds.judges import (
    Rows,
    class_counts,
    classes_of,
    membership,
    read_splits,
    size,
    validations,
)
from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    SLIP,
    Evidence,
    Run,
    Severity,
    Symptom,
    Task,
    attempt,
)


def throughout(symptom: Symptom) -> Evidence:
    """Every malformed deal has the symptom. Runs that fail only on randomness are left aside."""

    def evidence(runs: list[Run]) -> list[Run]:
        failing = [r for r in runs if r.failed and r.flaw not in ("repeat", "frozen", "apart")]
        # A run with many seeds may owe its failure to a deal other than the first.
        failing = [run for run in failing if not run.seen]
        return failing if all(attempt(symptom, run) for run in failing) else []

    return evidence


def divided(rule: Callable[[int, int], list[int]]) -> Symptom:
    """Each class of n rows is cut into parts of the sizes `rule(n, k)`, and no row is repeated."""

    def symptom(run: Run) -> bool:
        folds = validations(run.value)
        rows, counts = list(chain(*folds)), class_counts(run, folds)
        return len(rows) == len(set(rows)) == sum(map(sum, counts.values())) and all(
            sorted(filter(None, counts[label])) == sorted(rule(len(members), run["k"]))
            for label, members in run.of(classes_of).items()
        )

    return symptom


def chunks(n: int, length: int) -> list[int]:
    return [min(length, n - start) for start in range(0, n, length)]


def swapped(run: Run) -> bool:
    return run.would_pass_with([[second, first] for first, second in run.value])


def only_folds(run: Run) -> bool:
    rows = np.arange(size(run))
    return run.would_pass_with([[np.setdiff1d(rows, fold), fold] for fold in run.value])


def one_based(run: Run) -> bool:
    return run.would_pass_with([[np.subtract(part, 1) for part in pair] for pair in run.value])


def single_split(run: Run) -> bool:
    pair = run.value[0] if len(run.value) == 1 else run.value
    return sorted(chain(*read_splits([pair])[0])) == list(range(size(run)))


def drawn_afresh(run: Run) -> bool:
    """Each pair is sound on its own, with a fair share of each class, but the folds overlap."""
    splits, k = read_splits(run.value), run["k"]
    counts = class_counts(run, validations(run.value))
    return (
        len(splits) == k
        and all(sorted(train + fold) == list(range(size(run))) for train, fold in splits)
        and all(
            abs(share - len(rows) / k) < 1 or share == len(rows) // k + len(rows) % k
            for label, rows in run.of(classes_of).items()
            for share in counts[label]
        )
    )


def reshuffled(runs: list[Run]) -> list[Run]:
    proof = [run for run in throughout(drawn_afresh)(runs) if run.flaw == "repeated"]
    # Folds that are all alike come from one list that is reused, not from new shuffles.
    varied = any(len(set(map(tuple, membership(run.value)))) > 2 for run in proof)
    return proof if varied and any(size(run) % run["k"] == 0 for run in proof) else []


def with_replacement(runs: list[Run]) -> list[Run]:
    """The folds have the right sizes, but one of them holds a row twice."""
    proof = []
    for run in (run for run in runs if not run.seen):
        folds = validations(run.value)
        if sum(map(len, folds)) != size(run) or (run.flaw == "repeated" and within_class(run)):
            return []
        proof += [run] * any(len(set(fold)) < len(fold) for fold in folds)
    return proof


def needs_equal_parts(runs: list[Run]) -> list[Run]:
    """The code raises exactly where some rows are left over."""
    ragged = [r for r in runs if any(len(rows) % r["k"] for rows in r.of(classes_of).values())]
    failing = [run for run in runs if run.failed]
    raising = all(run.flaw == "ValueError" for run in failing)
    return failing if raising and failing == ragged else []


def trains(symptom: Callable[[Rows, Rows, int], bool]) -> Symptom:
    """The validation folds are right, and `symptom(train, validation, n)` holds in each."""
    return lambda run: (
        run.flaw == "train" and all(symptom(*pair, size(run)) for pair in read_splits(run.value))
    )


def by_chance(runs: list[Run]) -> list[Run]:
    """The sizes of the folds change with the seed, and are uneven even where k divides n."""
    proof = throughout(lambda run: run.flaw == "balance")(runs)
    for run in runs:
        deals = [run.value, *run.seen.get("others", [])]
        if len({tuple(sorted(map(len, validations(deal)))) for deal in deals}) > 1:
            return proof
    return []


def in_row_order(run: Run) -> bool:
    """Within each class, every fold is a run of neighbours or takes every k-th row."""
    for rows in run.of(classes_of).values():
        for fold in membership(run.value):
            places = [rows.index(row) for row in fold if row in rows]
            # One leftover row may be added anywhere.
            steps = {later - earlier for earlier, later in pairwise(places[:-1])}
            if not (steps <= {1} or steps <= {run["k"]}):
                return False
    return True


def frozen(symptom: Callable[[list[Run]], bool]) -> Evidence:
    """No seed changes which rows share a fold."""

    def evidence(runs: list[Run]) -> list[Run]:
        seeded = [run for run in runs if run.seen]
        stuck = all(run.flaw == "frozen" for run in seeded)
        return sorted(seeded, key=size)[:1] if stuck and symptom(seeded) else []

    return evidence


def order_varies(runs: list[Run]) -> bool:
    return any(read_splits(run.value) != read_splits(run.seen["others"][0]) for run in runs)


def ignores_labels(runs: list[Run]) -> list[Run]:
    """Plain folds, even for the labels 0 and 1, which no assumption about the coding explains."""

    def plain(run: Run) -> bool:
        sizes = list(map(len, validations(run.value)))
        return run.flaw == "balance" and max(sizes) - min(sizes) <= 1

    proof = throughout(plain)(runs)
    return proof if any(set(run["y"]) == {0, 1} for run in proof) else []


def within_class(run: Run) -> bool:
    places = [place for rows in run.of(classes_of).values() for place in range(len(rows))]
    return sorted(chain(*validations(run.value))) == sorted(places)


def undersampled(run: Run) -> bool:
    totals = {sum(counts) for counts in class_counts(run, validations(run.value)).values()}
    smallest = min(map(len, run.of(classes_of).values()))
    return run.flaw == "missing" and totals in ({smallest}, {smallest - smallest % run["k"]})


def works_only(condition: Callable[[Any], object]) -> Evidence:
    """The labels decide: all cases that meet `condition(y)` pass, and most of the others fail."""

    def evidence(runs: list[Run]) -> list[Run]:
        # With a single class, code may be right or wrong by accident.
        runs = [run for run in runs if len(run.of(classes_of)) > 1]
        others = [run for run in runs if not condition(run["y"])]
        failing = [run for run in runs if run.failed]
        return failing if set(failing) <= set(others) and len(failing) > len(others) / 2 else []

    return evidence


def add_class_mistakes(task: Task) -> None:
    task.proven_by(
        "two-classes-only",
        "Only two classes are provided for.",
        "y may hold any number of them: find out which labels occur, and treat each alike.",
        works_only(lambda y: len(set(y)) == 2),
        keeps=CONVENTION,
    )
    for condition in (
        lambda y: set(y) == {0, 1},
        lambda y: set(y) == {-1, 1},
        lambda y: set(y) in ({0, 1}, {-1, 1}),
        lambda y: len(set(y)) == 2 and 1 in set(y),
        lambda y: set(y) == set(range(len(set(y)))),
        lambda y: y.dtype.kind in "ib" and y.min() >= 0,
        lambda y: y.dtype.kind in "ib",
        lambda y: y.dtype.kind != "U",
    ):
        task.proven_by(
            "assumed-labels",
            "The code assumes how the classes are coded.",
            "Labels may be -1 and +1, any other numbers, or text: read them from y, and only ever "
            "compare them for equality.",
            works_only(condition),
            keeps=CONVENTION,
        )
    task.proven_by(
        "assumes-sorted",
        "Each class is taken to be one block of rows.",
        "The labels may come in any order: find the rows of a class by comparing y with its label.",
        works_only(lambda y: (y[:-1] <= y[1:]).all()),
        keeps=CONVENTION,
    )
    task.proven_by(
        "positions-within-class",
        "Positions within a class are returned in place of row numbers.",
        "The third member of a class is seldom row 2 of y: look each position up among the rows "
        "of that class.",
        throughout(within_class),
        keeps=MISSED_IDEA,
    )
    task.proven_by(
        "undersampled",
        "The larger classes are cut down to the smallest.",
        "Stratifying keeps every row: each fold mirrors the mix of the whole, however uneven that "
        "is.",
        throughout(undersampled),
        keeps=MISSED_IDEA,
    )
    task.proven_by(
        "not-stratified",
        "The folds are even in size, but not class by class.",
        "Share out the rows of each class on their own, and return their numbers in y itself, not "
        "in a shuffled copy of it.",
        ignores_labels,
        keeps=MISSED_IDEA,
    )


def add_fold_mistakes(task: Task, rows: str) -> None:
    """`rows` says what is shared out: all the rows, or those of a class."""
    symptoms: dict[str, tuple[str, str, Symptom, Severity]] = {
        "swapped-pair": (
            "The pairs are (validation, train).",
            "The large part, which the model learns from, comes first. With k = 2 the halves look "
            "alike, which hides this.",
            swapped,
            CONVENTION,
        ),
        "validation-only": (
            "Only the validation folds are returned.",
            "Pair each with its training rows: all the rows outside it.",
            only_folds,
            CONVENTION,
        ),
        "single-split": (
            "Only one split is returned.",
            "Each of the k folds takes a turn as the validation set, so collect all the pairs, "
            "and return after the loop.",
            single_split,
            MISSED_IDEA,
        ),
        "masks-for-indices": (
            "The folds are masks, not row numbers.",
            "Return the positions at which a mask is True.",
            lambda run: run.flaw == "mask",
            CONVENTION,
        ),
        "float-indices": (
            "The indices are floats, which NumPy cannot index with.",
            "np.zeros and np.array([]) make floats unless told otherwise, and so does joining an "
            "empty list to an array.",
            lambda run: (
                run.flaw == "float"
                and run.would_pass_with([[np.int64(p) for p in pair] for pair in run.value])
            ),
            SLIP,
        ),
        "one-based": (
            "The rows are counted from 1.",
            "In Python the first row is 0.",
            one_based,
            SLIP,
        ),
        "leftovers-dropped": (
            "The leftover rows are never validated.",
            f"When k does not divide {rows}, some folds have to take one row more.",
            divided(lambda n, k: [n // k] * k),
            SLIP,
        ),
        "leftovers-in-one-fold": (
            "The leftover rows all go to one fold.",
            f"When k does not divide {rows}, spread what remains over the folds, one row each.",
            divided(lambda n, k: [n // k] * (k - 1) + [n // k + n % k]),
            SLIP,
        ),
        "leftovers-as-extra-fold": (
            "The leftover rows make folds of their own.",
            f"When k does not divide {rows}, there are still k folds, and some take one row more.",
            divided(lambda n, k: chunks(n, n // k)),
            SLIP,
        ),
        "size-rounded-up": (
            "The fold size is rounded up, so the rows run out early.",
            f"When k does not divide {rows}, only as many folds as there are leftover rows take "
            "the larger size.",
            divided(lambda n, k: chunks(n, -(-n // k))),
            SLIP,
        ),
        "train-holds-validation": (
            "The training set holds every row.",
            "A model that has seen the validation rows scores too well on them: leave that fold "
            "out.",
            trains(lambda train, fold, n: sorted(train) == list(range(n))),
            MISSED_IDEA,
        ),
        "position-for-value": (
            "The wrong rows are taken out of train.",
            "After a shuffle, a row's number and its position are different things, and np.delete "
            "and masks go by position.",
            trains(lambda train, fold, n: len(set(train)) == len(train) == n - len(fold)),
            MISSED_IDEA,
        ),
        "train-incomplete": (
            "Some rows are missing from train.",
            "It should hold all the other folds, those before the validation fold and those after "
            "it.",
            trains(lambda train, fold, n: len({*train, *fold}) == len(train + fold) <= n),
            CONVENTION,
        ),
    }
    for mistake, (headline, advice, symptom, keeps) in symptoms.items():
        task.proven_by(mistake, headline, advice, throughout(symptom), keeps=keeps)
    task.proven_by(
        "shuffle-per-fold",
        "Each fold is drawn afresh.",
        "Independent draws overlap and miss rows: shuffle once, and cut all the folds from that "
        "one order.",
        reshuffled,
        keeps=MISSED_IDEA,
    )
    task.proven_by(
        "with-replacement",
        "The rows are drawn with replacement.",
        "rng.choice and rng.integers can pick a row twice and miss another, where a shuffle only "
        "changes their order.",
        with_replacement,
        keeps=MISSED_IDEA,
    )
    task.proven_by(
        "needs-equal-parts",
        "The code needs folds of equal size.",
        f"When k does not divide {rows}, their lengths differ: np.split refuses that, and such "
        "folds fit in a list but not in one 2-D array.",
        needs_equal_parts,
        keeps=SLIP,
    )
    task.proven_by(
        "sizes-by-chance",
        "The size of a fold is left to chance.",
        "If each row picks its own fold, the folds come out uneven. Fix the sizes first, and let "
        "rng decide only who goes where.",
        by_chance,
        keeps=CONVENTION,
    )
    task.once_shows(
        "unseeded-generator",
        "The shuffle does not come from rng alone.",
        "A generator made without a seed differs on every call, so nobody can repeat the "
        "experiment. Draw from the one that is passed in.",
        lambda run: run.flaw == "repeat",
        keeps=SLIP,
    )
    task.proven_by(
        "shuffle-after-split",
        "The shuffle changes the order, but not which rows share a fold.",
        "Shuffle the rows themselves, before they are dealt.",
        frozen(order_varies),
        keeps=MISSED_IDEA,
    )
    task.proven_by(
        "no-shuffle",
        "The rows are dealt in their original order.",
        "Data often arrives sorted, so shuffle with rng first. Note that rng.permutation returns "
        "a new array, and rng.shuffle works in place.",
        frozen(lambda runs: all(map(in_row_order, runs))),
        keeps=MISSED_IDEA,
    )
    task.proven_by(
        "fixed-seed",
        "The shuffle ignores rng.",
        "A seed of your own gives every caller the same folds: draw from the generator that is "
        "passed in.",
        frozen(lambda runs: not in_row_order(max(runs, key=size))),
        keeps=SLIP,
    )
    task.always_shows(
        "partial-shuffle",
        "The shuffle cannot reach every arrangement.",
        "Rotating the rows, shuffling only some of them, or shuffling in blocks or in lockstep "
        "keeps certain rows apart for ever.",
        lambda run: run.flaw in ("apart", "frozen") and "pairs" in run.case.args,
        keeps=CONVENTION,
    )
