# origin: informed
# subtle: no
# mistake: validation-for-gap
"""Never subtracts the training error."""


def diagnose(train_error, validation_error, target_error, max_gap):
    names = "fine", "high bias", "high variance", "both"
    return names[(train_error > target_error) + 2 * (validation_error > max_gap)]
