# origin: blind
# subtle: no
# mistake: target-on-validation
"""Judges bias by the validation error instead of the training error."""


def diagnose(train_error, validation_error, target_error, max_gap):
    bias = validation_error > target_error
    variance = validation_error - train_error > max_gap
    if bias & variance:
        return "both"
    if bias:
        return "high bias"
    return "high variance" if variance else "fine"
