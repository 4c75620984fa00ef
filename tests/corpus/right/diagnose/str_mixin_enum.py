# origin: informed
"""Returns members of an enum that mixes in str: they equal their text, but str() differs."""

from enum import Enum


class Verdict(str, Enum):
    FINE = "fine"
    BIAS = "high bias"
    VARIANCE = "high variance"
    BOTH = "both"


def diagnose(train_error, validation_error, target_error, max_gap):
    return list(Verdict)[
        int(train_error > target_error) + 2 * int(validation_error - train_error > max_gap)
    ]
