# origin: blind
"""Collects the problems in a list and names the verdict from its length."""


def diagnose(train_error, validation_error, target_error, max_gap):
    problems = []
    if train_error > target_error:
        problems.append("high bias")
    if validation_error - train_error > max_gap:
        problems.append("high variance")
    if len(problems) == 2:
        return "both"
    if len(problems) == 1:
        return problems[0]
    return "fine"
