# origin: blind
# subtle: yes
# mistake: target-on-validation
"""Says fine whenever the validation error meets the target."""


def diagnose(train_error, validation_error, target_error, max_gap):
    if validation_error <= target_error:
        return "fine"
    wide = validation_error - train_error > max_gap
    if train_error > target_error:
        return "both" if wide else "high bias"
    return "high variance" if wide else "fine"
