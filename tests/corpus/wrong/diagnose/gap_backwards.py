# origin: informed
# subtle: no
# mistake: gap-reversed
"""Subtracts as if these were accuracies."""


def diagnose(train_error, validation_error, target_error, max_gap):
    bias = train_error > target_error
    variance = train_error - validation_error > max_gap
    return ["fine", "high bias", "high variance", "both"][bias + 2 * variance]
