# origin: blind
"""Returns members of a StrEnum, which are strings."""

from enum import StrEnum


class CurveVerdict(StrEnum):
    FINE = "fine"
    BIAS = "high bias"
    VARIANCE = "high variance"
    BOTH = "both"


def diagnose(train_error, validation_error, target_error, max_gap):
    return list(CurveVerdict)[
        int(train_error > target_error) + 2 * int(validation_error - train_error > max_gap)
    ]
