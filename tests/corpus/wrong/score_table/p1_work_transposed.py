# origin: holdout
# mistake: transposed
# subtle: no
"""Rows are gammas and columns are Cs."""

import numpy as np


def score_table(search, Cs, gammas):
    keys = [(p["svc__C"], p["svc__gamma"]) for p in search.cv_results_["params"]]
    found = dict(zip(keys, search.cv_results_["mean_test_score"]))
    return np.array([[found[C, g] for C in Cs] for g in gammas])
