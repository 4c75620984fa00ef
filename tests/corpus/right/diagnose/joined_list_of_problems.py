# origin: holdout
"""Assembles the verdict from a list of problems."""


def diagnose(train_error, validation_error, target_error, max_gap):
    found = [
        k
        for k, excess in dict(
            bias=train_error - target_error, variance=validation_error - train_error - max_gap
        ).items()
        if excess > 0
    ]
    return "both" if len(found) == 2 else "high " + found[0] if found else "fine"
