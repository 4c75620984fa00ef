# origin: blind
"""Collects symptoms in a list, with a tiny optional tolerance."""


def diagnose(train_error, validation_error, target_error, max_gap, eps=1e-15):
    excess = {
        "bias": train_error - target_error,
        "variance": validation_error - train_error - max_gap,
    }
    found = ["high " + name for name, amount in excess.items() if amount > eps]
    return "both" if len(found) == 2 else "".join(found) or "fine"
