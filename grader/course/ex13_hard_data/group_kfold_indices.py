"""group_kfold_indices: shuffle the groups, and deal them into k folds."""

from collections import Counter
from collections.abc import Callable
from itertools import chain, combinations
from typing import Any

import numpy as np

from grader.course.ex01_folds.judges import Rows, read_splits
from grader.course.ex01_folds.mistakes import chunks
from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    SLIP,
    Array,
    Case,
    Draw,
    Drawn,
    Evidence,
    Examples,
    Run,
    Symptom,
    Task,
    Wrong,
    attempt,
    count,
    fails_only_when,
    listing,
    require,
    show,
)

DRIVERS = "grader.course.drivers.folds"
# Two of the 5 groups share one of 2 folds with a chance of 2/5, so a fair shuffle keeps one of the
# 10 pairs apart for all these seeds with a chance below 1e-12.
SEEDS = 60
OF_SEEDS = ("repeat", "frozen", "apart")


def folds_of(value: Any) -> list[Rows]:
    return [validation for _, validation in read_splits(value)]


def groups_in(run: Run, value: Any) -> list[list[Any]]:
    """Each fold's groups, free of the order of the folds."""
    return sorted(sorted(set(run["groups"][fold].tolist())) for fold in folds_of(value))


def judge_deal(run: Run, value: Any = None) -> None:
    splits, groups, k = read_splits(run.value if value is None else value), run["groups"], run["k"]
    rows, times = range(len(groups)), Counter(chain(*(fold for _, fold in splits)))
    found = count(len(splits), "pair")
    require(len(splits) == k, f"The result holds {found}, but k is {k}.", "count")
    for flaw, what, problem, these in (
        ("range", "number", "not the number of a row", sorted(times.keys() - set(rows))),
        ("repeated", "row", "validated more than once", [r for r in rows if times[r] > 1]),
        ("missing", "row", "never validated", [r for r in rows if not times[r]]),
    ):
        if these:
            verb = "is" if len(these) == 1 else "are"
            raise Wrong(f"{listing(what, these).capitalize()} {verb} {problem}.", flaw)
    members = [set(groups[fold].tolist()) for _, fold in splits]
    if parted := sorted(group for group, n in Counter(chain(*members)).items() if n > 1):
        message = f"The rows of group {show(parted[0])} are in more than one fold."
        raise Wrong(message, "parted", keeps=MISSED_IDEA)
    sizes = list(map(len, members))
    require(
        max(sizes) - min(sizes) <= 1,
        f"The folds hold {show(sizes[:12])} groups, but those counts may differ by one at most.",
        "balance",
    )
    for number, (train, fold) in enumerate(splits):
        if leaked := sorted({*train} & {*fold}):
            message = f"In fold {number}, train holds validation {listing('row', leaked)}."
            raise Wrong(message, "leak", keeps=MISSED_IDEA)
        require(
            sorted(train + fold) == list(rows),
            f"In fold {number}, train should hold each of the other {len(rows) - len(fold)} rows "
            f"once, but it is {show(train[:12])}{'...' * (len(train) > 12)}.",
            "train",
        )


def judge_seeds(run: Run) -> None:
    values = [run.value, *run.seen["others"]]
    for value in [*values, *run.seen["again"]]:
        judge_deal(run, value)
    deals = [groups_in(run, value) for value in values]
    again = [groups_in(run, value) for value in run.seen["again"]]
    message = "Two calls with the same seed give different folds."
    require(deals[: len(again)] == again, message, "repeat")
    message = f"{len(deals)} different seeds all put the groups in the folds {show(deals[0])}."
    require(any(deal != deals[0] for deal in deals), message, "frozen")
    met = {pair for fold in chain(*deals) for pair in combinations(fold, 2)}
    apart = sorted({*combinations(np.unique(run["groups"]).tolist(), 2)} - met)
    if apart and len(deals) == SEEDS:
        message = f"With {SEEDS} different seeds, {listing('group', apart[0])} never share a fold."
        raise Wrong(message, "apart")


def dealing(groups: Any, k: int, label: str | None = None) -> Case:
    return Case(label, groups=np.array(list(groups)), k=k, seed=0)


def seeding(groups: list[int], k: int, seeds: int) -> Case:
    label = f"groups={show(groups)}, k={k}, seeds 0 to {seeds - 1}"
    return Case(label, groups=np.array(groups), k=k, seeds=seeds)


def draw_groups(draw: Draw) -> Case:
    k = draw.integer(2, 5)
    codes = list(range(k + draw.integer(0, 7)))
    for _ in range(draw.integer(0, 12)):
        codes.insert(draw.integer(0, len(codes)), draw.choice(sorted(set(codes))))
    name: Any = draw.choice(
        [int, lambda code: 7 * code - 9, lambda code: f"p{code}", lambda c: c / 2]
    )
    return Case(groups=np.array([name(code) for code in codes]), k=k, seed=draw.integer(0, 99))


task = Task(
    "group_kfold_indices",
    3,
    judge_deal,
    driver=f"{DRIVERS}:deal",
    own_randomness=True,
    invariant=lambda run: sorted(map(len, groups_in(run, run.value))),
    hints=(
        "This is kfold_indices again, but the cards that you deal are the groups.",
        "np.unique lists each group once. Shuffle that list with rng, and cut it into k parts.",
        "For each part, np.isin marks the rows whose group is in it. Their positions are the "
        "validation fold, and the positions of the unmarked rows are train.",
    ),
)
task.check(
    "folds of a few groups",
    Examples(
        dealing([0, 0, 1, 1, 2, 2], 3),
        dealing([0, 0, 0, 1, 2, 2, 3, 4, 4], 3),
        dealing([0, 1, 2, 0, 3, 1, 0, 2], 2),
        dealing([0] * 9 + [1, 2, 3, 4, 5], 2),
        dealing([30, 30, -4, -4, -4, 7, 12, 12], 2),
        dealing("aabbbcdd", 3),
        dealing(np.repeat(range(11), 2), 4),
    ),
)
task.check("folds for any groups", Drawn(draw_groups, 10))
task.check(
    "the seed decides which groups meet",
    Examples(seeding([0, 0, 0, 0, 1, 1, 2, 3, 3, 3, 4], 2, SEEDS), seeding(list(range(26)), 4, 2)),
    judge_seeds,
    "grader.course.drivers.groups:deal_with_seeds",
)
task.check(
    "many groups, folds or rows",
    Examples(
        dealing(np.arange(1300) * 7 % 1100, 3, "1300 rows in 1100 groups, k=3"),
        dealing(np.arange(300) % 270, 260, "300 rows in 270 groups, k=260"),
        dealing(np.arange(1103) // 1100 * np.arange(1103), 2, "a group of 1100 rows, 3 of 1, k=2"),
    ),
)


def throughout(symptom: Symptom) -> Evidence:
    """Every malformed deal has the symptom. Large and many-seeded cases are left aside."""

    def evidence(runs: list[Run]) -> list[Run]:
        failing = [run for run in runs if run.failed and not run.case.label]
        return failing if all(attempt(symptom, run) for run in failing) else []

    return evidence


def malformed(mistake: str, headline: str, advice: str, keeps: Any, symptom: Symptom) -> None:
    def explains(run: Run) -> bool:
        return run.flaw not in OF_SEEDS

    task.proven_by(mistake, headline, advice, throughout(symptom), explains=explains, keeps=keeps)


def each_deal(mend: Callable[[Any, Array], Any]) -> Callable[[Run], Run]:
    def mended(run: Run) -> Run:
        seen = {
            name: [mend(value, run["groups"]) for value in deals]
            for name, deals in run.seen.items()
        }
        return run.giving(mend(run.value, run["groups"]), **seen)

    return mended


def group_counts(rule: Callable[[int, int], list[int]]) -> Symptom:
    """The folds hold whole groups, `rule(groups, k)` of them, and none twice."""

    def symptom(run: Run) -> bool:
        folds = list(filter(None, groups_in(run, run.value)))
        expected = rule(len(set(run["groups"])), run["k"])
        once = len({*chain(*folds)}) == sum(map(len, folds))
        return once and sorted(map(len, folds)) == sorted(expected)

    return symptom


def even_in_rows(run: Run) -> bool:
    """No group could go from the largest fold to the smallest and bring them closer."""
    folds = sorted(folds_of(run.value), key=len)
    largest_group = max(Counter(run["groups"][folds[-1]].tolist()).values())
    return run.flaw == "balance" and len(folds[-1]) - len(folds[0]) <= largest_group


def varying_sizes(runs: list[Run]) -> list[Run]:
    """Even where all groups are alike, the folds come out uneven."""
    proof = throughout(lambda run: run.flaw == "balance")(runs)
    alike = [run for run in proof if not even_in_rows(run)]
    return proof if len(alike) > len(proof) / 4 else []


def in_given_order(run: Run) -> bool:
    """With one row to a group, each fold is a run of neighbours or takes every k-th."""
    steps = {int(step) for fold in folds_of(run.value) for step in np.diff(sorted(fold))}
    return steps in ({1}, {run["k"]})


def frozen(symptom: Symptom) -> Evidence:
    def evidence(runs: list[Run]) -> list[Run]:
        seeded = [run for run in runs if "seeds" in run.case.args]
        return seeded if all(r.flaw == "frozen" for r in seeded) and symptom(seeded[-1]) else []

    return evidence


task.mended_by(
    "swapped-pair",
    "The pairs are (validation, train).",
    "The large part, which the model learns from, comes first.",
    each_deal(lambda value, groups: [[fold, train] for train, fold in read_splits(value)]),
    keeps=CONVENTION,
)
task.mended_by(
    "validation-only",
    "Only the validation folds are returned.",
    "Pair each with its training rows: all the rows outside it.",
    each_deal(lambda value, groups: [[np.delete(range(len(groups)), f), f] for f in value]),
    keeps=CONVENTION,
)
malformed(
    "masks-for-indices",
    "The folds are masks, not row numbers.",
    "Return the positions at which a mask is True.",
    CONVENTION,
    lambda run: run.flaw == "mask",
)
malformed(
    "tuple-from-where",
    "The indices are wrapped in a tuple.",
    "np.where returns one array for each axis. Take its first item, or use np.flatnonzero.",
    SLIP,
    lambda run: run.would_pass_with([[train, fold] for (train,), (fold,) in run.value]),
)
malformed(
    "groups-for-rows",
    "The folds hold groups, not row numbers.",
    "After dealing the groups, look up the rows that belong to them.",
    CONVENTION,
    lambda run: (
        sorted(chain(*(np.ravel(fold).tolist() for _, fold in run.value)))
        in (
            np.unique(run["groups"]).tolist(),
            list(range(len(set(run["groups"])))),
            sorted(run["groups"].tolist()) if run.flaw != "parted" else None,
        )
        and run.flaw not in ("balance", "leak", "train")
    ),
)
task.proven_by(
    "assumes-blocks",
    "Each group is taken to be one block of rows.",
    "Its rows may lie anywhere: find them by comparing groups with its label.",
    fails_only_when(
        lambda groups, *_: (groups[1:] < groups[:-1]).any(),
        lambda groups, *_: (
            (groups[1:] != groups[:-1]).sum() >= len(set(groups)) and groups.max() < 9
        ),
    ),
    keeps=CONVENTION,
)
malformed(
    "groups-parted",
    "A group's rows end up in different folds.",
    "The model is then tested on groups that it has trained on. Deal the groups themselves, each "
    "once, and let the rows follow them.",
    MISSED_IDEA,
    lambda run: run.flaw == "parted",
)
malformed(
    "one-fold-per-group",
    "Every group gets a fold of its own.",
    "There are k folds, and usually several groups in each.",
    CONVENTION,
    group_counts(lambda n, k: [1] * n),
)
malformed(
    "leftovers-dropped",
    "The leftover groups are never validated.",
    "When k does not divide the number of groups, some folds take one group more.",
    SLIP,
    group_counts(lambda n, k: [n // k] * k),
)
malformed(
    "leftovers-in-one-fold",
    "The leftover groups all go to one fold.",
    "Spread them over the folds, one each.",
    SLIP,
    group_counts(lambda n, k: [n // k] * (k - 1) + [n // k + n % k]),
)
malformed(
    "fixed-fold-size",
    "Every fold is given the same number of groups, until they run out.",
    "There are exactly k folds, and only as many as there are leftover groups take one more.",
    SLIP,
    lambda run: (
        group_counts(lambda n, k: chunks(n, -(-n // k)))(run)
        or group_counts(lambda n, k: chunks(n, n // k))(run)
    ),
)
task.proven_by(
    "sizes-by-chance",
    "The number of groups in a fold is left to chance.",
    "If each group picks its own fold, the folds come out uneven. Shuffle the groups, and then cut "
    "them into even parts.",
    varying_sizes,
    explains=lambda run: run.flaw == "balance",
    keeps=CONVENTION,
)
malformed(
    "balanced-by-rows",
    "The folds are evened out by rows.",
    "scikit-learn's GroupKFold does that. Here it is the numbers of groups that have to be even.",
    CONVENTION,
    even_in_rows,
)
malformed(
    "train-holds-validation",
    "train holds validation rows.",
    "It is all the rows of the other groups, and only those.",
    MISSED_IDEA,
    lambda run: run.flaw == "leak",
)
malformed(
    "train-incomplete",
    "Some rows are missing from train.",
    "It holds all the other folds: those before the validation fold, and those after it.",
    CONVENTION,
    lambda run: (
        run.flaw == "train"
        and all(len(train + fold) <= len(run["groups"]) for train, fold in read_splits(run.value))
    ),
)
malformed(
    "single-split",
    "Only one split is returned.",
    "Each of the k folds takes a turn, so collect all the pairs, and return after the loop.",
    MISSED_IDEA,
    lambda run: (
        sum(map(len, read_splits(run.value if len(run.value) == 1 else [run.value])[0]))
        == len(run["groups"])
    ),
)
malformed(
    "groups-in-several-folds",
    "Some groups are validated more than once.",
    "That comes of drawing each fold afresh, or of dealing a list in which a group appears "
    "once for "
    "each of its rows. Shuffle the distinct groups once, and cut all the folds from that order.",
    MISSED_IDEA,
    lambda run: (
        run.flaw == "repeated"
        and all(
            np.isin(run["groups"], run["groups"][fold]).sum() == len(set(fold))
            for fold in folds_of(run.value)
        )
    ),
)
malformed(
    "one-row-per-group",
    "Only one row of each group is validated.",
    "A fold holds all the rows of its groups.",
    CONVENTION,
    lambda run: sorted(run["groups"][[*chain(*folds_of(run.value))]]) == sorted({*run["groups"]}),
)
task.proven_by(
    "assumed-labels",
    "The code assumes how the groups are coded.",
    "They may be any numbers, or text: read them from groups, and only compare them for equality.",
    fails_only_when(
        lambda groups, *_: groups.dtype.kind != "i" or {*groups} != {*range(len({*groups}))}
    ),
    keeps=CONVENTION,
)
task.once_shows(
    "unseeded-generator",
    "The shuffle does not come from rng alone.",
    "A generator made without a seed differs on every call, so nobody can repeat the experiment. "
    "Draw from the one that is passed in.",
    lambda run: run.flaw == "repeat",
    follows_from=("global-randomness",),
    keeps=SLIP,
)
task.proven_by(
    "no-shuffle",
    "The groups are dealt in their original order.",
    "Neighbours are often alike, so shuffle the groups before you cut them into folds. "
    "rng.permutation returns a new array, and rng.shuffle works in place.",
    frozen(in_given_order),
    keeps=MISSED_IDEA,
)
task.proven_by(
    "fixed-seed",
    "The shuffle ignores rng.",
    "A seed of your own gives every caller the same folds: draw from the generator that is passed "
    "in.",
    frozen(lambda run: not in_given_order(run)),
    follows_from=("global-randomness",),
    keeps=SLIP,
)
task.always_shows(
    "partial-shuffle",
    "The shuffle cannot reach every arrangement.",
    "Rotating the groups, or sorting them by size after the shuffle, keeps certain ones apart for "
    "ever.",
    lambda run: run.flaw in ("apart", "frozen") and run["seeds"] == SEEDS,
    keeps=CONVENTION,
)
