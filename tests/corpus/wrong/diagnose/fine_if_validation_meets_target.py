# origin: blind
# subtle: yes
# mistake: target-on-validation
"""Says fine whenever validation meets the target, even with a wide gap."""


def diagnose(train_error, validation_error, target_error, max_gap):
    if validation_error <= target_error:
        return "fine"
    bias = train_error > target_error
    variance = validation_error - train_error > max_gap
    if bias and variance:
        return "both"
    if bias:
        return "high bias"
    if variance:
        return "high variance"
    return "fine"
