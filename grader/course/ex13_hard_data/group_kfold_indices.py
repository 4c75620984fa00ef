"""group_kfold_indices: shuffle the groups, and deal them into k folds."""

from collections import Counter
from itertools import chain, combinations
from typing import Any

import numpy as np

from grader.course.ex01_folds.judges import Rows, read_splits
from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    SLIP,
    Case,
    Draw,
    Drawn,
    Evidence,
    Examples,
    Run,
    Severity,
    Symptom,
    Task,
    Wrong,
    count,
    fails_only_when,
    listing,
    require,
    show,
)

DRIVERS = "grader.course.drivers.folds"
# Two groups share one of 2 folds with a chance of at least 1/3, so a fair shuffle keeps a pair
# apart for all these seeds with a chance below 1e-10.
SEEDS = 60


def folds_of(value: Any) -> list[Rows]:
    return [validation for _, validation in read_splits(value)]


def groups_in(run: Run, value: Any) -> list[list[Any]]:
    """The sorted groups of each validation fold, with the folds sorted too."""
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
    names = np.unique(run["groups"]).tolist()
    for some in np.array_split(names, len(names) // 100 + 1):  # a shuffle may leave a part out
        within = [sorted(np.intersect1d(some, fold).tolist() for fold in deal) for deal in deals]
        message = f"{len(deals)} different seeds all deal the groups {some[0]} to {some[-1]} alike."
        require(any(deal != within[0] for deal in within), message, "frozen")
    if len(deals) == SEEDS:
        met = {pair for fold in chain(*deals) for pair in combinations(fold, 2)}
        if apart := min({*combinations(names, 2)} - met, default=None):
            message = f"With {SEEDS} different seeds, {listing('group', apart)} never share a fold."
            raise Wrong(message, "apart")


def dealing(groups: Any, k: int, label: str | None = None) -> Case:
    return Case(label, groups=np.array(list(groups)), k=k, seed=0)


def seeding(groups: Any, k: int, seeds: int) -> Case:
    shown = f"groups={show(groups)}" if len(groups) < 20 else f"{len(groups)} groups of one row"
    return Case(
        f"{shown}, k={k}, seeds 0 to {seeds - 1}", groups=np.array(groups), k=k, seeds=seeds
    )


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
        dealing([1, 0], 2),
        # Steps of groups / k fall just short of the last group, if multiplied or if added up.
        *(dealing(range(groups), k) for groups, k in [(15, 11), (8, 6), (10, 7), (61, 7)]),
        dealing(range(98), 2),  # and 49 · (2 / 98) falls short of 1
        dealing([1.0, 1 + 1e-12, 0.0, 1e-300, 1e300, -1e300, 1.0], 6),
        dealing([2**62, 2**62 + 1, -1, 0, 256, 2**32, 0], 6),
        dealing(["a", "A", "a ", "", "1", "01", "x" * 70 + "1", "x" * 70 + "2", "a"], 8),
        Case(groups=np.array([*"abacb"], object), k=3, seed=0),  # as a column of pandas gives them
    ),
)
task.check("folds for any groups", Drawn(draw_groups, 10))
task.check(
    "the seed decides which groups meet",
    Examples(
        seeding([0, 0, 0, 0, 1, 1, 2, 3, 3, 3, 4], 2, SEEDS),
        seeding([0, 1, 2], 2, SEEDS),
        seeding(range(56), 2, SEEDS),
        seeding(range(1100), 4, 2),
    ),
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


def malformed(mistake: str, headline: str, advice: str, keeps: Severity, symptom: Symptom) -> None:
    """Declare a mistake whose symptom is in every failing deal of a few rows with one seed."""

    def evidence(runs: list[Run]) -> list[Run]:
        failing = [run for run in runs if run.failed and not run.case.label]
        return failing if all(map(symptom, failing)) else []

    def explains(run: Run) -> bool:
        return run.flaw not in ("repeat", "frozen", "apart")

    task.proven_by(
        mistake,
        headline,
        advice,
        evidence,
        explains=explains,
        keeps=keeps,
        caps=keeps is MISSED_IDEA,
    )


def has_leftovers(run: Run, placed: bool) -> bool:
    """Whether the folds get equal numbers of groups, and one gets the rest if they are `placed`."""
    each, rest = divmod(len(set(run["groups"])), run["k"])
    folds = groups_in(run, run.value)
    once = len({*chain(*folds)}) == sum(map(len, folds))
    return once and sorted(map(len, folds)) == [each] * (run["k"] - 1) + [each + rest * placed]


def has_whole_groups(run: Run) -> bool:
    folds = folds_of(run.value)
    return all(np.isin(run["groups"], run["groups"][rows]).sum() == len(rows) for rows in folds)


def in_given_order(run: Run) -> bool:
    """Whether each fold is a run of neighbouring rows, or takes every k-th row."""
    steps = {int(step) for fold in folds_of(run.value) for step in np.diff(sorted(fold))}
    return steps in ({1}, {run["k"]})


def frozen(symptom: Symptom) -> Evidence:
    """Evidence that no seed changes the folds, and that the largest deal has the symptom."""

    def evidence(runs: list[Run]) -> list[Run]:
        seeded = [run for run in runs if "seeds" in run.case.args]
        return seeded if all(r.flaw == "frozen" for r in seeded) and symptom(seeded[-1]) else []

    return evidence


malformed(
    "swapped-pair",
    "The pairs are (validation, train).",
    "The large part, which the model learns from, comes first.",
    CONVENTION,
    lambda run: run.would_pass_with([pair[::-1] for pair in run.value]),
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
        sorted(chain(*(fold for _, fold in run.value))) == sorted({*run["groups"]})
        and run.flaw not in ("balance", "leak")
    ),
)
malformed(
    "groups-parted",
    "A group ends up in more than one fold.",
    "The model is then tested on groups that it has trained on. Deal the distinct groups, each "
    "once, and let the rows follow them, wherever those lie.",
    MISSED_IDEA,
    lambda run: run.flaw == "parted" or (run.flaw == "repeated" and has_whole_groups(run)),
)
malformed(
    "leftovers-dropped",
    "The leftover groups are never validated.",
    "When k does not divide the number of groups, some folds take one group more.",
    SLIP,
    lambda run: has_leftovers(run, placed=False),
)
malformed(
    "leftovers-in-one-fold",
    "The leftover groups all go to one fold.",
    "Spread them over the folds, one each.",
    SLIP,
    lambda run: has_leftovers(run, placed=True),
)
malformed(
    "sizes-by-chance",
    "The folds do not hold even numbers of groups.",
    "That comes of a fixed fold size, of letting each group pick its own fold, or of evening out "
    "the rows, as GroupKFold does. Shuffle the groups, and cut them into even parts.",
    CONVENTION,
    lambda run: run.flaw == "balance",
)
malformed(
    "train-holds-validation",
    "train holds validation rows.",
    "It is all the rows of the other groups, and only those.",
    MISSED_IDEA,
    lambda run: run.flaw == "leak",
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
    caps=True,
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
