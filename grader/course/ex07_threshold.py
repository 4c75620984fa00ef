"""Thresholds: the most recall under a cap on false alarms, chosen without the test set."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from grader.course import data, probes
from grader.course.drivers.worlds import Array, Params, Splits, World, deal
from grader.course.probes import MODEL, Log, probe
from grader.course.rules import FROM_SCRATCH
from grader.engine.cases import Case, Drawn, Examples, Lesson, Variant
from grader.engine.draw import Draw
from grader.engine.expect import Wrong, expect, numbers, parts, require, same
from grader.engine.show import count, listing, show
from grader.engine.task import Exercise, Run

exercise = Exercise("ex07_threshold", "Choosing a threshold", FROM_SCRATCH)
BINARY = ([0, 1], [-1, 1], [0.0, 1.0])


def allowances(negatives: int, max_fpr: float) -> list[int]:
    """How many negatives may be flagged: two answers where rounding blurs it."""
    exact = Fraction(max_fpr) * negatives
    if exact.denominator > 1 and abs(exact - round(exact)) < 1e-9:
        return sorted({max(round(exact) - 1, 0), min(round(exact), negatives - 1)})
    return [math.floor(exact)]


def valid_ranges(y: Array, scores: Array, max_fpr: float) -> list[tuple[float, float]]:
    """A threshold is right from a range's start up to, but not at, its end."""
    negatives, positives = np.sort(scores[y != 1])[::-1], scores[y == 1]
    starts = [float(negatives[k]) for k in allowances(len(negatives), max_fpr)]
    return [(low, float(min(positives[positives > low], default=np.inf))) for low in starts]


def is_valid(threshold: float, ranges: list[tuple[float, float]]) -> bool:
    return any(low <= threshold < end or threshold == end == np.inf for low, end in ranges)


def require_valid(value: Any, y: Array, scores: Array, max_fpr: float, of: str = "") -> float:
    threshold = float(numbers(value, (), "The threshold"))
    require(not math.isnan(threshold), "The threshold is nan.", "type")
    ranges = valid_ranges(y, scores, max_fpr)
    if is_valid(threshold, ranges):
        return threshold
    (low, end), negatives, positives = ranges[-1], scores[y != 1], scores[y == 1]
    picture = {
        "kind": "threshold",
        "negatives": negatives[:200].tolist(),
        "positives": positives[:200].tolist(),
        "yours": threshold if math.isfinite(threshold) else None,
        "expected": [low, end if math.isfinite(end) else None],
    }
    start = f"{of}{'t' if of else 'T'}he threshold {show(threshold)} flags"
    if threshold < low:
        message = (
            f"{start} {(negatives > threshold).sum()} of {count(len(negatives), 'negative')}, "
            f"but max_fpr={max_fpr} allows {allowances(len(negatives), max_fpr)[-1]}."
        )
        raise Wrong(message, "too-low", picture if len(y) <= 200 else None)
    message = (
        f"{start} {(positives > threshold).sum()} of {count(len(positives), 'positive')}, but "
        f"{(positives > low).sum()} can be flagged within max_fpr={max_fpr}."
    )
    raise Wrong(message, "too-high", picture if len(y) <= 200 else None)


def capped(y: Any, scores: Any, max_fpr: float) -> Case:
    words = f"{len(y)} scores, max_fpr={max_fpr}" if len(y) > 16 else None
    return Case(words, y_true=np.array(y), scores=np.array(scores), max_fpr=max_fpr)


def alternating(negatives: int, max_fpr: float, step: float = 1.0, start: float = 0.0) -> Case:
    """A positive above each negative, so that only one allowance is right."""
    order = np.argsort(np.arange(2 * negatives) * 37 % 101, kind="stable")
    return capped(order % 2, start + step * order, max_fpr)


def draw_capped(draw: Draw) -> Case:
    classes, n = draw.choice(BINARY), draw.integer(0, 12)
    y = np.roll([*classes, *draw.array((n,), classes)], draw.integer(0, 2))
    scores = draw.numbers(len(y), units=(1.0, 1, 0.37, 1e-7, 1000.0))
    return capped(y, scores, draw.choice([0.25, 0.0, 0.5, 0.1, 0.34, 0.6, 0.75, 0.99]))


def out_of_fold(world: World, n: int, model: Params, splits: Splits, _: float) -> Array:
    scores = np.zeros(n)
    for train, validation in splits:
        scores[validation] = world.scores(model, train, validation)
    return scores


def final_scores(world: World, n: int, model: Params, *_: Any) -> Array:
    return world.scores(model, np.arange(n), np.arange(n, len(world.y)))


def spam_case() -> Case:
    spam = data.spam()
    case = Case(
        "logistic regression on spam, max_fpr=0.01",
        world=probes.real(*spam),
        n=len(spam.y_train),
        params=Params(kind="logistic"),
        splits=data.lesson_folds(spam.y_train),
        max_fpr=0.01,
    )
    return probes.prepared(probes.prepared(case, out_of_fold), final_scores)


def on_spam(variant: Variant) -> Iterator[Case]:
    yield capped(data.spam().y_train, spam_case().of(out_of_fold), 0.01)


task = exercise.task(
    "threshold_at_fpr",
    4,
    lambda run: require_valid(run.value, *run.case.args.values()) and None,
    essence=lambda run: np.ndim(run.value),
    hints=(
        "Lowering the threshold flags more of both classes. The negatives alone say when to stop.",
        "Work out how many negatives may be flagged: a whole number, rounded down.",
        "Sort the negatives from the top and pass over the allowed ones. The next must not be "
        "flagged, and a score is not greater than itself.",
    ),
)
task.check(
    "the cap holds, with the most recall",
    Examples(
        capped([0, 1, 0, 0, 1, 0, 1], [1, 2, 3, 4, 5, 6, 7], 0.25),
        capped([0, 1, 0, 1, 0, 1], [1.0, 2.0, 3.0, 4.0, 5.0, 6.0], 0.5),
        capped([1, -1, 1, -1, 1], [0.5, -1.0, -2.0, -3.0, -0.9], 0.0),
        capped([0, 0, 0, 1, 1, 1, 1], [1.0, 2.0, 9.0, 2.1, 2.2, 3.0, 9.1], 0.6),
        alternating(8, 0.25),
        alternating(7, 0.99, 0.5, -20),
        alternating(150, 0.01),
        alternating(100, 0.29),
    ),
)
task.check(
    "ties and close scores at the cut",
    Examples(
        capped([0, 0, 0, 0, 1, 1], [1.0, 3.0, 3.0, 3.0, 3.0, 4.0], 0.5),
        capped([0, 0, 0, 0, 1, 1, 1], [5.0, 5.0, 2.0, 1.0, 3.0, 1.5, 6.0], 0.5),
        capped([0, 1, 0], [2.0, 2.0, 2.0], 0.5),
        capped([1, 0, 0], [1, 2, 3], 0.0),
        alternating(6, 0.4, 1e-7, 5),
        alternating(5, 0.3, 1e6, -4e6),
        alternating(3, 0.333),
    ),
)
task.check("a threshold for any scores", Drawn(draw_capped, 25))
task.check("the threshold on spam", Lesson(on_spam))


def falling(y: Array, scores: Array) -> Array:
    return np.sort(scores[y != 1])[::-1]


task.acts_like(
    "interpolated-quantile",
    "The threshold is an interpolated quantile. It can fall just below a negative that must not "
    "be flagged. Count how many negatives are allowed, and work from the sorted scores.",
    lambda y, scores, cap: np.quantile(scores[y != 1], 1 - cap),
)


def evaluating(world: World, n: int, splits: Splits, max_fpr: float) -> Case:
    words = f"{n} training rows, {len(splits)} folds, {len(world.y) - n} test rows, {max_fpr=}"
    return Case(words, world=world, n=n, params=MODEL, splits=splits, max_fpr=max_fpr)


def draw_evaluating(draw: Draw) -> Case:
    n = draw.integer(16, 40)
    world = probes.draw_probe(draw, n + 25, BINARY, levels=draw.choice([256, 3]))
    cap = draw.choice([0.25, 0.0, 0.1, 0.5, 0.8])
    return evaluating(world, n, probes.draw_splits(draw, n), cap)


def rates(run: Run, flagged: Array) -> list[float]:
    y = run["world"].y[run["n"] :]
    return [float(flagged[y == 1].mean()), float(flagged[y != 1].mean())]


def judge_evaluation(run: Run) -> None:
    probes.require_own_rows(run)
    n, y = run["n"], run["world"].y
    for fitted in Log(run).fits:
        if leaked := sorted(row - n for row in fitted if row >= n):
            message = f"A model was fitted on test {listing('row', leaked)}."
            raise probes.leak(run, message, fitted, range(n), range(n, len(y)))
    value, recall, fpr = parts(run.value, "threshold", "recall", "fpr")
    pooled = y[:n], run.of(out_of_fold), run["max_fpr"]
    threshold = require_valid(value, *pooled, of="On the out-of-fold scores, ")
    expected = rates(run, run.of(final_scores) > threshold)
    expect(recall, expected[0], "The test recall of that threshold")
    expect(fpr, expected[1], "The test false positive rate of that threshold")
    for again in run.seen.get("again", []):
        other = parts(again, "threshold", "recall", "fpr")[0]
        message = f"With another test set, the threshold moves from {show(value)} to {show(other)}."
        require(same(other, value), message, "test-decides")


task = exercise.task(
    "evaluate_at_fpr",
    6,
    judge_evaluation,
    driver=f"{probes.DRIVERS}:evaluate",
    essence=lambda run: len(run.value),
    hints=(
        "The threshold is learnt, so it needs honest scores, and none from the test set.",
        "Make one array with a score for each training row. Each split fills in the places of its "
        "validation rows, from a model fitted on its train.",
        "Give that array to your threshold_at_fpr. Then refit on the whole training set, and see "
        "which test rows of each class score above the threshold.",
    ),
)
task.check(
    "the threshold comes from out-of-fold scores",
    Examples(
        evaluating(probe(32), 12, deal(12, 2, "tidy"), 0.25),
        evaluating(probe(100, [-1, 1]), 60, deal(60, 3, "shuffled"), 0.25),
        evaluating(probe(120, salt=1, dtype=int), 90, deal(90, 4, "sparse"), 0.125),
    ),
)
task.check(
    "the test set only measures it",
    Examples(
        evaluating(probe(110, levels=2), 20, deal(20, 2, "shuffled"), 0.25),
        evaluating(probe(160, [-1, 1], 2), 10, deal(10, 2, "tidy"), 0.0),
        evaluating(probe(160, salt=3), 12, deal(12, 3, "tidy"), 0.5),
    ),
    driver=f"{probes.DRIVERS}:evaluate_twice",
)
task.check("the evaluation for any folds", Drawn(draw_evaluating, 8))
task.check("the spam filter at 1%", Lesson(lambda variant: [spam_case()]))
probes.add_data_mistakes(task)


def chances(n: int, max_fpr: float) -> Array:
    """P(Binomial(n, 1 - max_fpr) >= k) for k from 1 to n."""
    ranks = np.arange(n + 1)
    factorials = np.concatenate([[0], np.log(ranks[1:]).cumsum()])
    logs = factorials[n] - factorials - factorials[::-1]
    mass = np.exp(logs + ranks * np.log1p(-max_fpr) + ranks[::-1] * np.log(max_fpr))
    return mass[::-1].cumsum()[::-1][1:]


def safe_scores(negative_scores: Array, max_fpr: float, delta: float) -> list[float]:
    """Two answers where a chance equals delta but for rounding."""
    rising, risk = np.sort(negative_scores), chances(len(negative_scores), max_fpr)
    return [float(min(rising[risk <= delta * f], default=np.inf)) for f in (1 - 1e-9, 1 + 1e-9)]


def judge_safe(run: Run) -> None:
    strict, lenient = run.of(safe_scores)
    got = numbers(run.value, (), "The threshold")
    message = f"The threshold is {show(got)}, but should be {show(lenient)}."
    require(got in (strict, lenient), message)


def safety(scores: Any, max_fpr: float, delta: float) -> Case:
    words = f"{len(scores)} scores, {max_fpr=}, {delta=}" if len(scores) > 16 else None
    return Case(words, negative_scores=np.array(scores), max_fpr=max_fpr, delta=delta)


def draw_safety(draw: Draw) -> Case:
    scores = draw.numbers(draw.integer(1, 16), units=(1.0, 1, 0.37, 1e-7))
    return safety(scores, draw.choice([0.4, 0.2, 0.7, 0.93]), draw.choice([0.3, 0.05, 0.6, 0.95]))


def on_legitimate_mail(variant: Variant) -> Iterator[Case]:
    yield safety(spam_case().of(out_of_fold)[data.spam().y_train != 1], 0.01, 0.05)


task = exercise.task(
    "safe_threshold",
    3,
    judge_safe,
    kind="bonus",
    essence=lambda run: run.value if len(set(run.of(safe_scores))) == 1 else None,
    hints=(
        "The higher the rank that you take, the smaller the chance of breaking the cap.",
        "You need the upper tail of a binomial for each rank k. scipy.stats.binom.sf(i, ...) is "
        "the chance of more than i, not of at least i.",
        "Sort the scores upwards, compute each rank's chance, and return the first score whose "
        "chance is at most delta, or infinity if there is none.",
    ),
)
task.check(
    "the lowest safe score",
    Examples(
        *(safety([4.0, 1.0, 3.0, 2.0], 0.5, delta) for delta in (0.4, 0.1, 0.05, 0.95)),
        safety([3, 1, 1, 2, 1, 1, 5, 1], 0.6, 0.3),
        safety([7.0], 0.9, 0.2),
        *(safety(np.arange(n) * 37 % n / 8, 0.05, 0.05) for n in (58, 59, 200)),
        safety(np.arange(90.0), 0.4, 1e-9),
    ),
)
task.check("a safe threshold for any scores", Drawn(draw_safety, 12))
task.check("a safe threshold on spam", Lesson(on_legitimate_mail))
