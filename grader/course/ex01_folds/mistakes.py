"""The known ways to cut folds wrongly, each with the symptom that proves it."""

from collections.abc import Callable
from copy import copy
from itertools import chain, combinations

from grader.course.ex01_folds.judges import (
    RANDOMNESS,
    Rows,
    class_counts,
    classes_of,
    deals,
    read_splits,
    size,
    validations,
)
from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    SLIP,
    Confined,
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
        failing = [r for r in runs if r.failed and r.flaw not in RANDOMNESS]
        # A run with many seeds may owe its failure to a deal other than the first.
        failing = [run for run in failing if not run.seen]
        return failing if all(attempt(symptom, run) for run in failing) else []

    return evidence


def in_some_deal(symptom: Symptom) -> Symptom:
    """For a run with many seeds, which fails on the first deal that is malformed."""

    def shows(run: Run) -> bool:
        single = copy(run)
        for single.value in deals(run) if run.flaw not in RANDOMNESS else []:
            if attempt(symptom, single):
                return True
        return False

    return shows


def add_symptom(
    task: Task, mistake: str, headline: str, advice: str, symptom: Symptom, keeps: Severity
) -> None:
    task.proven_by(
        mistake, headline, advice, throughout(symptom), keeps=keeps, explains=in_some_deal(symptom)
    )


def divided(*rules: Callable[[int, int], list[int]]) -> Symptom:
    """Each class of n rows is cut into parts of the sizes `rule(n, k)`, and no row is repeated."""

    def symptom(run: Run) -> bool:
        folds = validations(run.value)
        rows, counts = list(chain(*folds)), class_counts(run, folds)
        return len(rows) == len(set(rows)) == sum(map(sum, counts.values())) and any(
            all(
                sorted(filter(None, counts[label])) == sorted(rule(len(members), run["k"]))
                for label, members in run.of(classes_of).items()
            )
            for rule in rules
        )

    return symptom


def chunks(n: int, length: int) -> list[int]:
    return [min(length, n - start) for start in range(0, n, length)]


def single_split(run: Run) -> bool:
    pair = run.value[0] if len(run.value) == 1 else run.value
    return sorted(chain(*read_splits([pair])[0])) == list(range(size(run)))


def drawn_afresh(run: Run) -> bool:
    """Each pair is sound on its own, with a fair share of each class, but the folds overlap."""
    k, counts = run["k"], class_counts(run, validations(run.value))
    return is_paired(run) and all(
        abs(share - len(rows) / k) < 1 or share == len(rows) // k + len(rows) % k
        for label, rows in run.of(classes_of).items()
        for share in counts[label]
    )


def overlaps(runs: list[Run]) -> list[float]:
    """In the largest deal, the rows that two folds share, as a multiple of what chance gives."""
    run = max((run for run in runs if attempt(validations, run.value)), key=size)
    folds = map(set, validations(run.value))
    return [len(a & b) * size(run) / (len(a) * len(b)) for a, b in combinations(folds, 2)]


def reshuffled(runs: list[Run]) -> list[Run]:
    proof = [run for run in throughout(drawn_afresh)(runs) if run.flaw == "repeated"]
    return proof if proof and all(0.4 < overlap < 2 for overlap in overlaps(runs)) else []


def cut_askew(runs: list[Run]) -> list[Run]:
    """Some folds share rows, but not as independent draws would, and not all the folds are one."""
    proof = throughout(is_paired)(runs)
    shared = overlaps(runs) if proof else []
    unlike_chance = not any(0.4 < overlap < 2 for overlap in shared) and len(set(shared)) > 1
    return [run for run in proof if unlike_chance and run.flaw == "repeated"]


def is_paired(run: Run) -> bool:
    """There are k pairs, and in each, train is all that the fold leaves."""
    splits, rows = read_splits(run.value), list(range(size(run)))
    return len(splits) == run["k"] and all(sorted(train + fold) == rows for train, fold in splits)


def always_as_many(runs: list[Run]) -> list[Run]:
    """The number of folds is the same whatever k is, and they are right where k is that number."""
    counts = {len(run.value) for run in runs if attempt(read_splits, run.value)}
    right = len(counts) == 1 and any(not run.failed and run["k"] > 2 for run in runs)
    return [run for run in runs if right and run.flaw == "count"]


def is_one_draw(run: Run) -> bool:
    """Train is the other folds, or all that its own fold leaves: it is not drawn by itself."""
    splits, rows = read_splits(run.value), set(range(size(run)))
    drawn = set(chain(*validations(run.value)))
    return all({*train, *fold} in (rows, drawn) for train, fold in splits)


def with_replacement(runs: list[Run]) -> list[Run]:
    """The folds have the right sizes, but one of them holds a row twice."""
    proof = []
    for run in (run for run in runs if not run.seen):
        folds = validations(run.value)
        if sum(map(len, folds)) != size(run) or (run.flaw == "repeated" and within_class(run)):
            return []
        # Draws with replacement still reach nearly two rows in three.
        if not is_one_draw(run) or (size(run) > 500 and len({*chain(*folds)}) < size(run) / 2):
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
    # Right folds, too, may leave it to the seed which of them take the leftovers of each class.
    for run in (run for run in runs if run.flaw == "balance"):
        if len({tuple(sorted(map(len, validations(deal)))) for deal in deals(run)}) > 1:
            return proof
    return []


def within_class(run: Run) -> bool:
    places = [place for rows in run.of(classes_of).values() for place in range(len(rows))]
    return sorted(chain(*validations(run.value))) == sorted(places)


def add_fold_mistakes(task: Task, rows: str) -> None:
    """`rows` says what is shared out: all the rows, or those of a class."""
    symptoms: dict[str, tuple[str, str, Symptom, Severity]] = {
        "single-split": (
            "Only one split is returned.",
            "Each of the k folds takes a turn as the validation set, so collect all the pairs, "
            "and return after the loop.",
            single_split,
            MISSED_IDEA,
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
            divided(lambda n, k: chunks(n, -(-n // k)), lambda n, k: chunks(n, n // k + 1)),
            SLIP,
        ),
        "size-rounded": (
            "Every fold is given the same rounded size.",
            f"When k does not divide {rows}, no one size fits: some folds take one row more.",
            divided(
                lambda n, k: chunks(n, round(n / k))[:k],
                lambda n, k: chunks(n, round(n / k)),
                lambda n, k: [
                    *chunks(n, round(n / k))[: k - 1],
                    *[n - round(n / k) * (k - 1)] * (n > round(n / k) * (k - 1)),
                ],
            ),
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
            "Train has the right size, but the wrong rows.",
            "It holds just the rows that its fold does not. After a shuffle, a row's number and "
            "its position are different things, and np.delete and masks go by position.",
            trains(
                lambda train, fold, n: len({*train} & {*range(n)}) == len(train) == n - len(fold)
            ),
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
    for mistake, declared in symptoms.items():
        add_symptom(task, mistake, *declared)
    task.proven_by(
        "shuffle-per-fold",
        "Each fold is drawn afresh.",
        "Independent draws overlap and miss rows: shuffle once, and cut all the folds from that "
        "one order.",
        reshuffled,
        explains=in_some_deal(drawn_afresh),
        keeps=MISSED_IDEA,
    )
    task.proven_by(
        "with-replacement",
        "The rows are drawn with replacement.",
        "rng.choice and rng.integers can pick a row twice and miss another, where a shuffle only "
        "changes their order.",
        with_replacement,
        explains=lambda run: run.flaw in ("repeated", "missing", "train"),
        keeps=MISSED_IDEA,
    )
    equal_parts = (
        "needs-equal-parts",
        "The code needs folds of equal size.",
        f"When k does not divide {rows}, their lengths differ: np.split refuses that, and such "
        "folds fit in a list but not in one 2-D array.",
    )
    task.proven_by(*equal_parts, Confined(needs_equal_parts), keeps=SLIP)
    task.once_shows(*equal_parts, lambda run: run.raised("in an equal division"), keeps=SLIP)
    task.proven_by(
        "sizes-by-chance",
        "The folds come out uneven, in a way that changes with the seed.",
        "Whatever the seed, the shares may differ by one at most. Deal each row just once, in "
        "turn, and let rng decide only the order.",
        by_chance,
        explains=lambda run: run.flaw == "balance",
        keeps=CONVENTION,
    )
    task.proven_by(
        "folds-overlap",
        "Some folds share rows.",
        "Each row is validated once. If you slice, each fold has to start just where the one "
        "before it ends: check the bounds and the step.",
        cut_askew,
        keeps=SLIP,
        explains=is_paired,
    )
    task.proven_by(
        "k-ignored",
        "The number of folds is fixed.",
        "It has to be whatever k says.",
        always_as_many,
        keeps=SLIP,
    )
