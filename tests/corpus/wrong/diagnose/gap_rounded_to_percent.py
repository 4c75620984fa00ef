# origin: holdout
# subtle: yes
# mistake: limits-blurred
"""Rounds the gap to two decimals."""

VERDICT = {
    (False, False): "fine",
    (True, False): "high bias",
    (False, True): "high variance",
    (True, True): "both",
}


def diagnose(train_error, validation_error, target_error, max_gap):
    return VERDICT[train_error > target_error, round(validation_error - train_error, 2) > max_gap]
