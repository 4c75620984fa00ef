# origin: blind
# subtle: yes
# mistake: not-strict absolute-gap
"""Two faults: takes the absolute gap, and counts equality as high."""


def diagnose(train_error, validation_error, target_error, max_gap):
    bias = train_error >= target_error
    variance = abs(validation_error - train_error) >= max_gap
    if bias & variance:
        return "both"
    if bias:
        return "high bias"
    return "high variance" if variance else "fine"
