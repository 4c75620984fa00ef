# origin: informed
# subtle: no
# mistake: comparison-reversed
"""Calls a training error below the target high."""


def diagnose(train_error, validation_error, target_error, max_gap):
    bias = train_error < target_error
    variance = validation_error - train_error > max_gap
    if bias and variance:
        return "both"
    return "high bias" if bias else "high variance" if variance else "fine"
