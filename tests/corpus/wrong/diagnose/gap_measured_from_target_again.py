# origin: holdout
# subtle: no
# mistake: gap-from-target
"""Measures the gap from the target."""

VERDICT = {
    (False, False): "fine",
    (True, False): "high bias",
    (False, True): "high variance",
    (True, True): "both",
}


def diagnose(train_error, validation_error, target_error, max_gap):
    return VERDICT[train_error > target_error, validation_error - target_error > max_gap]
