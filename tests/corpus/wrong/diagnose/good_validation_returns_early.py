# origin: holdout
# subtle: yes
# mistake: target-on-validation
"""Calls any model fine whose validation error meets the target."""

VERDICT = {
    (False, False): "fine",
    (True, False): "high bias",
    (False, True): "high variance",
    (True, True): "both",
}


def diagnose(train_error, validation_error, target_error, max_gap):
    if validation_error <= target_error:
        return "fine"
    return VERDICT[train_error > target_error, validation_error - train_error > max_gap]
