# origin: blind
# subtle: no
# mistake: none
"""Formats the cap as a percentage."""


def threshold_at_fpr(y_true, scores, max_fpr):
    return f"{max_fpr:.0%}"
