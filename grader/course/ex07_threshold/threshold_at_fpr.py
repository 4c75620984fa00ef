"""threshold_at_fpr: the most recall under a cap on false alarms."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.course import data
from grader.course.ex07_threshold.common import (
    BINARY,
    LABEL_CODING,
    allowances,
    fails_one_coding,
    out_of_fold,
    require_valid,
    spam_case,
)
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
)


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


def on_spam(options: CaseOptions) -> Iterator[Case]:
    scores = spam_case().of(out_of_fold)
    yield capped(data.spam().y_train[: len(scores)], scores, 0.01)


def judge_threshold(run: Run) -> None:
    require_valid(run.value, *run.case.args.values())


task = Task(
    "threshold_at_fpr",
    4,
    judge_threshold,
    invariant=lambda run: np.ndim(run.value),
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
task.check("the threshold on spam", RealData(on_spam))


def falling(y: Array, scores: Array) -> Array:
    return np.sort(scores[y != 1])[::-1]


def is_clear(y: Array, scores: Array, cap: float) -> bool:
    return len(allowances(int((y != 1).sum()), cap)) == 1


def keeps_a_margin(runs: list[Run]) -> list[Run]:
    """Never too low, and the right negatives are flagged wherever the scores are well apart."""
    for run in runs:
        y, scores, cap = run.case.args.values()
        negatives = scores[y != 1]
        judged = is_clear(y, scores, cap) and np.diff(np.unique(scores)).min(initial=1) > 0.05
        if judged and ((negatives > run.value) != (negatives > right(y, scores, cap))).any():
            return []
    failing = [run for run in runs if run.failed]
    return failing if all(run.flaw == "too-high" for run in failing) else []


def cuts_like(
    mistake: str, headline: str, advice: str, *rules: Callable[[Array, Array, float], Any]
) -> None:
    """Name a mistake when the same samples are always flagged as by one of these thresholds."""
    task.acts_like(
        mistake,
        headline,
        advice,
        *(
            lambda y, s, cap, rule=rule: s > rule(y, s, cap) if is_clear(y, s, cap) else None
            for rule in rules
        ),
        view=lambda run: run["scores"] > numbers(run.value),
    )


def allowing(number: Callable[[float, int, int], int]) -> Callable[[Array, Array, float], Any]:
    """The threshold that passes over `number(max_fpr, negatives, samples)` negatives."""

    def rule(y: Array, scores: Array, cap: float) -> Any:
        negatives = falling(y, scores)
        return negatives[min(number(cap, len(negatives), len(y)), len(negatives) - 1)]

    return rule


right = allowing(lambda cap, n, _: int(cap * n))


def next_score(y: Array, scores: Array, cap: float) -> Any:
    return min(scores[scores > right(y, scores, cap)], default=np.inf)


def lowest_roc_threshold(y: Array, scores: Array, cap: float) -> Any:
    return min(scores[(y == 1) & (scores > right(y, scores, cap))], default=np.inf)


def nearest_rate(y: Array, scores: Array, cap: float) -> Any:
    cuts = np.unique(scores)
    return cuts[np.argmin([abs(np.mean(scores[y != 1] > cut) - cap) for cut in cuts])]


task.acts_like(
    "interpolated-quantile",
    "The threshold is an interpolated quantile.",
    "It can fall just below a negative that must not be flagged. Count how many negatives are "
    "allowed, and work from the sorted scores.",
    lambda y, scores, cap: np.quantile(scores[y != 1], 1 - cap),
)
cuts_like(
    "all-samples-counted",
    "The cap is applied to all the samples.",
    "A false positive rate is a fraction of the negatives alone.",
    allowing(lambda cap, _, samples: int(cap * samples)),
    lambda y, scores, cap: np.quantile(scores, 1 - cap),
    lambda y, scores, cap: right(y * 0, scores, cap),
)
cuts_like(
    "allowance-rounded-up",
    "The nearest rate is taken, even when it is over the cap.",
    "The cap is a limit, not a target: the number of negatives allowed is rounded down.",
    allowing(lambda cap, n, _: round(cap * n)),
    allowing(lambda cap, n, _: math.ceil(cap * n)),
    nearest_rate,
)
cuts_like(
    "cap-not-reached",
    "One negative fewer is flagged than the cap allows.",
    "A rate of exactly max_fpr is fine, and a negative that equals the threshold is not flagged.",
    allowing(lambda cap, n, _: max(math.ceil(cap * n) - 1, 0)),
    lambda y, s, cap: (
        allowing(lambda cap, n, _: math.ceil(cap * n) - 1)(y, s, cap) if cap else s.max()
    ),
    allowing(lambda cap, n, _: max(int(cap * n) - 1, 0)),
)
cuts_like(
    "index-wraps",
    "The position is one too early, and wraps round when no negative is allowed.",
    "Index -1 is the other end of the array. Passing over k negatives leaves you at position k.",
    allowing(lambda cap, n, _: int(cap * n) - 1),
)
cuts_like(
    "inclusive-threshold",
    "The threshold is one for score >= threshold.",
    "Here a sample is flagged only when it is strictly above, so a positive that sits on the "
    "threshold is lost.",
    next_score,
    lowest_roc_threshold,
)
cuts_like(
    "wrong-end",
    "The negatives are counted from the lowest score.",
    "It is the highest ones that get flagged.",
    allowing(lambda cap, n, _: n - 1 - int(cap * n)),
)
cuts_like(
    "ties-merged",
    "Equal scores are counted once.",
    "Each tied negative is a false positive of its own.",
    lambda y, s, cap: right(np.unique(s[y != 1]) * 0, np.unique(s[y != 1]), cap),
    lambda y, s, cap: np.unique(s[y != 1])[::-1][
        min(int(cap * (y != 1).sum()), len(np.unique(s[y != 1])) - 1)
    ],
)
cuts_like(
    "scores-assumed-positive",
    "The threshold never goes below 0.",
    "Scores are not probabilities: they can have any sign.",
    lambda *case: max(right(*case), 0),
)
task.proven_by("label-coding", *LABEL_CODING, fails_one_coding(lambda run: run["y_true"]))
task.proven_by(
    "margin-added",
    "The threshold sits higher than it needs to, in the gap above the deciding negative.",
    "A positive may lie anywhere in that gap, however close, so no margin or fixed step is safe.",
    keeps_a_margin,
)
