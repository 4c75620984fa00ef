# origin: holdout
# mistake: values-as-indices
# subtle: no
"""Indexes the table by the values, which raises."""

import numpy as np


def score_table(search, Cs, gammas):
    results = search.cv_results_
    table = np.zeros((len(Cs), len(gammas)))
    for i, C in enumerate(Cs):
        for j, gamma in enumerate(gammas):
            for params, score in zip(results["params"], results["mean_test_score"]):
                if params["svc__C"] == C and params["svc__gamma"] == gamma:
                    table[C, gamma] = score
    return table
