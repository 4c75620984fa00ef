# origin: blind
# subtle: no
# mistake: gap-from-target
"""Measures the gap from the target."""


def diagnose(train_error, validation_error, target_error, max_gap):
    table = {(0, 0): "fine", (1, 0): "high bias", (0, 1): "high variance", (1, 1): "both"}
    return table[train_error > target_error, validation_error - target_error > max_gap]
