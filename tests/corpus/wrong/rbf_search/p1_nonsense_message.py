# origin: holdout
# mistake: none
# subtle: no
"""Returns a status message."""


def rbf_search(Cs, gammas, cv, scoring):
    return f"searching with {scoring}"
