# origin: holdout
# mistake: none
# subtle: yes
"""Compares C with >=, so later candidates overwrite."""

import numpy as np


def score_table(search, Cs, gammas):
    results = search.cv_results_
    table = np.zeros((len(Cs), len(gammas)))
    for i, C in enumerate(Cs):
        for j, gamma in enumerate(gammas):
            for params, score in zip(results["params"], results["mean_test_score"]):
                if params["svc__C"] >= C and params["svc__gamma"] == gamma:
                    table[i, j] = score
    return table
