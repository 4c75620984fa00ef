# origin: holdout
"""Looks each pair up in a dictionary."""

import numpy as np


def score_table(search, Cs, gammas):
    keys = [(p["svc__C"], p["svc__gamma"]) for p in search.cv_results_["params"]]
    found = dict(zip(keys, search.cv_results_["mean_test_score"]))
    return np.array([[found[C, g] for g in gammas] for C in Cs])
