# origin: blind
# subtle: no
# mistake: none
"""Joins the first k labels into a sentence."""


def stratified_kfold_indices(y, k, rng):
    return "labels: " + ", ".join(str(label) for label in y[:k])
