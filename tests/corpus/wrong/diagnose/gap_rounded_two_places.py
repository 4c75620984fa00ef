# origin: blind
# subtle: yes
# mistake: limits-blurred
"""Rounds the gap to two decimals."""


def diagnose(train_error, validation_error, target_error, max_gap):
    wide = round(validation_error - train_error, 2) > max_gap
    return ["fine", "high bias", "high variance", "both"][
        int(train_error > target_error) + 2 * int(wide)
    ]
