# origin: blind
# subtle: no
# mistake: none
"""+ for -: adds the two errors instead of taking their gap."""


def diagnose(train_error, validation_error, target_error, max_gap):
    bias = train_error > target_error
    variance = validation_error + train_error > max_gap
    if bias & variance:
        return "both"
    if bias:
        return "high bias"
    return "high variance" if variance else "fine"
