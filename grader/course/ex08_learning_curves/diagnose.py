"""diagnose: what two errors say about bias and variance."""

import operator
from collections.abc import Callable
from itertools import product

from grader.scheme import (
    CONVENTION,
    MISSED_IDEA,
    SLIP,
    Case,
    Drawn,
    Examples,
    Run,
    Task,
    describe,
    fails_only_when,
    require,
)

NAMES = ("fine", "high bias", "high variance", "both")
Test = Callable[[float, float, float], bool]


def verdict(
    bias: Test = lambda train, validation, target: train > target,
    variance: Test = lambda train, validation, gap: validation - train > gap,
    names: tuple[str, ...] = NAMES,
) -> Callable[..., str]:
    return lambda train, validation, target, gap: names[
        bias(train, validation, target) + 2 * variance(train, validation, gap)
    ]


right_verdict = verdict()


def errors(*values: float) -> Case:
    names = "train_error", "validation_error", "target_error", "max_gap"
    return Case(**dict(zip(names, values, strict=True)))


def judge_verdict(run: Run) -> None:
    expected = run.of(right_verdict)
    right = isinstance(run.value, str) and run.value == expected
    require(right, f"The verdict should be {expected!r}, but it is {describe(run.value)}.")


task = Task(
    "diagnose",
    1,
    judge_verdict,
    hints=(
        "Bias and variance are two separate questions, and both can be answered yes.",
        "Bias looks at the training error alone. Variance looks at how far the validation error "
        "lies above it.",
        "Work out both booleans first, with strict comparisons. Then test for both together "
        "before you test for either alone.",
    ),
)
# Where a value meets its limit, all are multiples of 1/16, so the arithmetic is exact.
task.check(
    "the four verdicts",
    Examples(
        errors(0.0, 0.442, 0.1, 0.05),
        errors(0.158, 0.199, 0.1, 0.05),
        errors(0.3, 0.6, 0.1, 0.05),
        errors(0.08, 0.11, 0.1, 0.05),
        errors(0.2, 0.01, 0.3, 0.05),
        errors(0.4, 0.01, 0.3, 0.05),
        errors(0.1, 0.3, 0.5, 0.15),
        errors(0.2, 0.5, 0.1, 0.4),
    ),
)
task.check(
    "the verdict at the limits",
    Examples(
        errors(0.25, 0.25, 0.25, 0.125),
        errors(0.125, 0.25, 0.5, 0.125),
        errors(0.0, 0.0, 0.0, 0.0),
        errors(0.5, 0.75, 0.25, 0.25),
        errors(0.25, 0.75, 0.25, 0.25),
        errors(0.250001, 0.25, 0.25, 0.125),
        errors(0.125, 0.250001, 0.5, 0.125),
        # Rounding lands on a decimal limit, where it would step over a binary one.
        *(errors(train, 0.1, 0.1, 0.05) for train in (0.100001, 0.099999)),
        *(errors(0.02, validation, 0.1, 0.05) for validation in (0.070001, 0.069999)),
        errors(0.0, 0.100001, 0.05, 0.1),
    ),
)
task.check(
    "the verdict for any errors",
    Drawn(lambda draw: errors(*(draw.integer(0, most) / 16 for most in (8, 16, 8, 6)))),
)
task.acts_like(
    "not-strict",
    "A value that only equals its limit is called high.",
    "Both comparisons are strict.",
    *(
        verdict(lambda t, v, target, a=a: a(t, target), lambda t, v, gap, b=b: b(v - t, gap))  # type: ignore[misc]
        for a, b in product([operator.ge, operator.gt], repeat=2)
    ),
    keeps=SLIP,
)
task.acts_like(
    "absolute-gap",
    "The gap is taken without its sign.",
    "A validation error below the training error is luck, not overfitting.",
    verdict(variance=lambda train, validation, gap: abs(validation - train) > gap),
    keeps=SLIP,
)
task.acts_like(
    "gap-reversed",
    "The gap is taken the wrong way round.",
    "These are errors: overfitting puts the validation error above the training error.",
    verdict(variance=lambda train, validation, gap: train - validation > gap),
    keeps=CONVENTION,
)
task.acts_like(
    "target-on-validation",
    "The validation error is compared with the target.",
    "Only the training error is: bias is a failure to fit even the rows that the model has seen.",
    verdict(bias=lambda train, validation, target: validation > target),
    lambda *case: "fine" if case[1] <= case[2] else right_verdict(*case),
    keeps=MISSED_IDEA,
)
task.acts_like(
    "never-both",
    "The first finding hides the second.",
    "A model can have high bias and high variance at once.",
    verdict(names=(*NAMES[:3], "high bias")),
    verdict(names=(*NAMES[:3], "high variance")),
    keeps=CONVENTION,
)
task.acts_like(
    "bias-variance-swapped",
    "Bias and variance are swapped.",
    "Bias is a poor fit even in training. Variance is a good fit that does not carry over.",
    verdict(names=("fine", "high variance", "high bias", "both")),
    keeps=MISSED_IDEA,
)
task.acts_like(
    "gap-from-target",
    "The gap is measured from the target.",
    "It is the distance between the two curves, and the target has no part in it.",
    lambda t, v, target, gap: NAMES[(t > target) + 2 * (v - target > gap)],
    keeps=MISSED_IDEA,
)
task.acts_like(
    "relative-gap",
    "The gap is taken relative to an error.",
    "max_gap limits the plain difference of the two errors, not a ratio.",
    verdict(variance=lambda train, validation, gap: validation > train * (1 + gap)),
    verdict(variance=lambda train, validation, gap: validation - train > gap * validation),
    keeps=CONVENTION,
)
task.acts_like(
    "validation-for-gap",
    "The validation error itself is compared with max_gap.",
    "Variance is only the part of it that lies above the training error.",
    verdict(variance=lambda train, validation, gap: validation > gap),
    keeps=MISSED_IDEA,
)


def clearance(train: float, validation: float, target: float, gap: float) -> float:
    return min(abs(train - target), abs(validation - train - gap))


task.proven_by(
    "limits-blurred",
    "A value close to its limit lands on the wrong side.",
    "Rounding, or a tolerance, moves the limit: compare the numbers just as they are.",
    fails_only_when(
        lambda *case: clearance(*case) < 0.0051, lambda *case: 0 < clearance(*case) < 1e-5
    ),
    keeps=SLIP,
)
