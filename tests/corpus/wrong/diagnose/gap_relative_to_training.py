# origin: blind
# subtle: no
# mistake: relative-gap
"""Treats max_gap as a relative increase."""


def diagnose(train_error, validation_error, target_error, max_gap):
    wide = validation_error > train_error * (1 + max_gap)
    if train_error > target_error:
        return "both" if wide else "high bias"
    return "high variance" if wide else "fine"
