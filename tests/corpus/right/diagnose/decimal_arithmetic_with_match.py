# origin: blind
"""Compares decimals and uses a match statement."""

from decimal import Decimal


def diagnose(train_error, validation_error, target_error, max_gap):
    t, v, goal, gap = (
        Decimal(str(x)) for x in (train_error, validation_error, target_error, max_gap)
    )
    match (t > goal, v - t > gap):
        case (True, True):
            return "both"
        case (True, False):
            return "high bias"
        case (False, True):
            return "high variance"
    return "fine"
