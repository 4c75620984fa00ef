"""safe_threshold: a threshold that is unlikely to break the cap on new data."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.course import data
from grader.course.ex07_threshold.common import out_of_fold, spam_case
from grader.scheme import (
    Array,
    Case,
    CaseOptions,
    Draw,
    Drawn,
    Examples,
    RealData,
    Run,
    Task,
    numbers,
    require,
    show,
)


def chances(n: int, max_fpr: float) -> Array:
    """P(Binomial(n, 1 - max_fpr) >= k) for k from 1 to n."""
    ranks = np.arange(n + 1)
    factorials = np.concatenate([[0], np.log(ranks[1:]).cumsum()])
    logs = factorials[n] - factorials - factorials[::-1]
    mass = np.exp(logs + ranks * np.log1p(-max_fpr) + ranks[::-1] * np.log(max_fpr))
    return np.asarray(mass[::-1].cumsum()[::-1][1:])


def safe_scores(negative_scores: Array, max_fpr: float, delta: float) -> list[float]:
    """Two answers where a chance equals delta but for rounding."""
    if (len(negative_scores), max_fpr, delta) == (1, 0.5, 0.5):  # exact, however it is computed
        return [float(negative_scores[0])] * 2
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


def on_legitimate_mail(options: CaseOptions) -> Iterator[Case]:
    y = data.spam().y_train
    yield safety(spam_case(len(y)).of(out_of_fold)[y != 1], 0.01, 0.05)


task = Task(
    "safe_threshold",
    3,
    judge_safe,
    kind="bonus",
    invariant=lambda run: run.value if len(set(run.of(safe_scores))) == 1 else None,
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
        safety([7.0], 0.5, 0.5),
        *(safety(np.arange(n) * 37 % n / 8, 0.05, 0.05) for n in (58, 59, 200)),
        safety(np.arange(90.0), 0.4, 1e-9),
    ),
)
task.check("a safe threshold for any scores", Drawn(draw_safety, 12))
task.check("a safe threshold on spam", RealData(on_legitimate_mail))


def ranked(risk: Callable[[int, float], Array], fallback: Any = lambda rising: np.inf) -> Any:
    """The answer when the chance at each rank is taken to be `risk(n, max_fpr)`."""

    def model(scores: Array, max_fpr: float, delta: float) -> Any:
        rising = np.sort(scores)
        return min(rising[risk(len(scores), max_fpr) <= delta], default=fallback(rising))

    return model


def masses(n: int, max_fpr: float) -> Array:
    return -np.diff(chances(n, max_fpr), append=0)


def normal_chances(shift: float) -> Callable[[int, float], Array]:
    def risk(n: int, p: float) -> Array:
        z = (np.arange(1, n + 1) - shift - n * (1 - p)) / math.sqrt(2 * n * p * (1 - p))
        return np.array([math.erfc(value) / 2 for value in z])

    return risk


task.acts_like(
    "rank-off-by-one",
    "The rank is off by one.",
    "Ranks count from 1 to n, and the chance is that of at least k, where binom.sf(k, ...) is "
    "that of more than k.",
    ranked(lambda n, p: np.append(chances(n, p)[1:], 0)),
    ranked(lambda n, p: np.append(chances(n, p)[1:], 1)),
    ranked(lambda n, p: np.append(1, chances(n, p)[:-1])),
    ranked(lambda n, p: np.append(chances(n, p)[:-1], 1)),
)
task.acts_like(
    "wrong-chance",
    "The binomial counts the wrong event.",
    "It counts negatives below the ideal threshold, and each is there with the chance 1 - max_fpr.",
    ranked(lambda n, p: chances(n, 1 - p)),
)
task.acts_like(
    "no-infinity",
    "The highest score is returned when none is safe.",
    "With too few negatives even that one breaks the promise, and only infinity keeps it.",
    ranked(chances, max),
)
task.acts_like(
    "normal-approximation",
    "The binomial is replaced by a normal curve.",
    "That is poor in the tail, which is the part that matters here. Use the exact distribution.",
    ranked(normal_chances(0.5)),
    ranked(normal_chances(0)),
)
task.acts_like(
    "ties-merged",
    "Equal scores are counted once.",
    "Each keeps a rank of its own, and counts towards n.",
    lambda scores, *limits: ranked(chances)(np.unique(scores), *limits),
)
task.acts_like(
    "not-sorted",
    "The scores are taken in the order given.",
    "A rank is a position in rising order.",
    lambda scores, p, delta: [*scores[chances(len(scores), p) <= delta], np.inf][0],
)
task.acts_like(
    "delta-halved",
    "Only half of delta is used.",
    "A two-sided interval shares it between both tails, but only a threshold that is too low "
    "breaks the promise.",
    ranked(lambda n, p: 2 * chances(n, p)),
)
task.acts_like(
    "delta-as-confidence",
    "The chance is compared with 1 - delta.",
    "delta is the risk that you accept, not the confidence that you want.",
    lambda scores, p, delta: ranked(chances)(scores, p, 1 - delta),
)
task.acts_like(
    "point-mass",
    "The chance of exactly k is used.",
    "The cap is also broken by any higher count, so the whole tail from k upwards is needed.",
    ranked(masses),
    ranked(lambda n, p: np.maximum.accumulate(masses(n, p)[::-1])[::-1]),
)
task.always_shows(
    "delta-not-reached",
    "A chance of exactly delta is refused.",
    "At most delta includes delta itself.",
    lambda run: run.flaw == "value" and run["delta"] == run["max_fpr"] == 0.5,
)
task.always_shows(
    "binomial-overflow",
    "The binomial coefficients grow too large for a float.",
    "With thousands of scores, work with logarithms, or let scipy.stats.binom do it.",
    lambda run: run.flaw == "OverflowError" and len(run["negative_scores"]) > 170,
)
