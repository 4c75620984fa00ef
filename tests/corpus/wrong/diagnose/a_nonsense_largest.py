# origin: blind
# subtle: no
# mistake: none
"""Returns the largest argument."""


def diagnose(train_error, validation_error, target_error, max_gap):
    return max(train_error, validation_error, target_error, max_gap)
