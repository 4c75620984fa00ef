# origin: blind
# subtle: no
# mistake: none
"""Multiplies the two rates by the number of scores."""


def safe_threshold(negative_scores, max_fpr, delta):
    return max_fpr * delta * len(negative_scores)
