# origin: blind
"""Collects and prints a list of problems."""


def diagnose(train_error, validation_error, target_error, max_gap):
    problems = ["high bias"] * int(target_error < train_error) + ["high variance"] * int(
        validation_error - max_gap > train_error
    )
    print("problems:", problems)
    return "both" if len(problems) == 2 else "".join(problems) or "fine"
