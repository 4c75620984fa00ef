# origin: blind
"""Compares the numbers as written in decimal, so 0.4 - 0.3 does not exceed 0.1."""

from fractions import Fraction


def diagnose(train_error, validation_error, target_error, max_gap):
    train, validation, gap = (
        Fraction(repr(float(v))) for v in (train_error, validation_error, max_gap)
    )
    too_wide = validation - train > gap and validation_error - train_error > max_gap
    match bool(train_error > target_error), bool(too_wide):
        case True, True:
            return "both"
        case True, False:
            return "high bias"
        case False, True:
            return "high variance"
        case _:
            return "fine"
