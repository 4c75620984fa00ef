# origin: holdout
# subtle: no
# mistake: relative-gap
"""Treats max_gap as a relative increase."""

VERDICT = {
    (False, False): "fine",
    (True, False): "high bias",
    (False, True): "high variance",
    (True, True): "both",
}


def diagnose(train_error, validation_error, target_error, max_gap):
    return VERDICT[train_error > target_error, validation_error > train_error * (1 + max_gap)]
