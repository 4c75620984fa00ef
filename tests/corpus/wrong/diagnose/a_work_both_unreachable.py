# origin: blind
# subtle: yes
# mistake: never-both
"""Tests for both problems last, where the branch can never be reached."""


def diagnose(train_error, validation_error, target_error, max_gap):
    gap = validation_error - train_error
    if train_error > target_error:
        return "high bias"
    elif gap > max_gap:
        return "high variance"
    elif train_error > target_error and gap > max_gap:
        return "both"
    else:
        return "fine"
