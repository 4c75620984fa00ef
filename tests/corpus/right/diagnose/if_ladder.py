# origin: blind
"""Nested branches that add the gap to the training error, with a printout."""


def diagnose(train_error, validation_error, target_error, max_gap):
    print("gap:", validation_error - train_error)
    if validation_error > train_error + max_gap:
        if train_error > target_error:
            return "both"
        return "high variance"
    if train_error <= target_error:
        return "fine"
    return "high bias"
