# origin: blind
# subtle: yes
# mistake: limit-ignored
"""Hard-codes the allowed gap at 0.05."""


def diagnose(train_error, validation_error, target_error, max_gap):
    bias = train_error > target_error
    variance = validation_error - train_error > 0.05
    if bias & variance:
        return "both"
    if bias:
        return "high bias"
    return "high variance" if variance else "fine"
