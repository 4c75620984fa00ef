"""corrected_interval: Nadeau and Bengio's interval for a mean difference between two models."""

import numpy as np

from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    SLIP,
    Array,
    Case,
    Draw,
    Drawn,
    Examples,
    Task,
    equals,
    wrong_choices,
)


def interval(
    differences: Array,
    n_train: int,
    n_validation: int,
    confidence: float,
    *,
    overlap: str = "right",
    ddof: int = 1,
    tails: int = 2,
    freedom: float = -1,
) -> tuple[float, float]:
    from scipy.special import stdtrit

    k, mean, ratio = len(differences), differences.mean(), n_validation / n_train
    extra = {"right": ratio, "none": 0, "inverted": 1 / ratio, "of all": ratio / (1 + ratio)}
    error = differences.std(ddof=ddof) * np.sqrt(1 / k + extra[overlap])
    reach = stdtrit(k + freedom, 1 - (1 - confidence) / tails) * error
    return mean - reach, mean + reach


def of(differences: object, n_train: int, n_validation: int, confidence: float) -> Case:
    gaps = np.array(differences, float)
    return Case(differences=gaps, n_train=n_train, n_validation=n_validation, confidence=confidence)


def draw_differences(draw: Draw) -> Case:
    gaps = draw.numbers(draw.integer(2, 10), units=[0.01, 0.25, 0.037])
    return of(gaps, draw.integer(1, 900), draw.integer(1, 300), draw.between(0.01, 0.999))


task = Task(
    "corrected_interval",
    3,
    equals(interval, "The interval"),
    hints=(
        "You need three numbers: the mean, the standard error, and t.",
        "np.var divides by k unless you pass ddof=1. stats.t.ppf(q, df) is the value that has the "
        "share q of the distribution below it.",
        "A 95% interval leaves 2.5% in each tail, so its t is the ppf of 0.975, with k - 1 degrees "
        "of freedom. Return the mean less t standard errors, and the mean plus as many.",
    ),
)
task.check(
    "a few comparisons",
    Examples(
        of([0.02, 0.05, -0.01, 0.04], 75, 25, 0.95),
        of([0.1, -0.3], 30, 70, 0.9),
        of([0.25, 0.25, 0.25], 20, 10, 0.95),
        of([0, 0], 1, 1, 0.5),
        of([1e-30, 4e-30, -2e-30], 20, 10, 0.99),
        of([1e30, 4e30, -2e30], 10**9, 1, 0.999999),
        of([0.1] * 3, 20, 10, 0.95),  # a variance from the mean square is below 0 here
        of([-0.7] * 7, 20, 10, 0.95),
        of([5.0, 5.00002], 20, 10, 0.99),
        of([0.01, -0.01] * 15 + [40.0], 1, 10**6, 1 - 1e-8),
        of([-1.0, 0.0, 1.0], 20, 10, 1e-4 / 3),
        of(np.sin(np.arange(1100)) / 10, 80, 20, 0.8),
    ),
)
task.check("any differences", Drawn(draw_differences))

wrong = wrong_choices(task, interval)
wrong(
    "splits-taken-as-independent",
    "The interval makes no allowance for the overlap between splits.",
    "With 1 / k alone, more shuffles of the same rows would make any difference look certain.",
    MISSED_IDEA,
    overlap=["none"],
)
wrong(
    "wrong-ratio",
    "The allowance for overlap is the wrong ratio.",
    "It is the number of validation rows over the number of training rows.",
    SLIP,
    overlap=["inverted", "of all"],
)
wrong("variance-by-k", "The variance is divided by k.", "Pass ddof=1.", SLIP, ddof=[0])
wrong(
    "one-tail",
    "All that the interval leaves out is put in one tail.",
    "It has two ends, so half of 1 - confidence lies beyond each.",
    CONVENTION,
    tails=[1],
)
wrong(
    "wrong-distribution",
    "The multiplier is not Student's t with k - 1 degrees of freedom.",
    "The spread is itself estimated from k numbers, so the normal distribution is too narrow.",
    CONVENTION,
    freedom=[0, 1e12],
)
