# origin: informed
# subtle: no
# mistake: bias-variance-swapped
"""Crosses the two names."""


def diagnose(train_error, validation_error, target_error, max_gap):
    bias = train_error > target_error
    variance = validation_error - train_error > max_gap
    return ["fine", "high bias", "high variance", "both"][variance + 2 * bias]
