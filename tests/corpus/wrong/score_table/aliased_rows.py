# origin: informed
# mistake: aliased-rows
import numpy as np


def score_table(search, Cs, gammas):
    means = search.cv_results_["mean_test_score"]
    table = [[0] * len(gammas)] * len(Cs)
    for params, score in zip(search.cv_results_["params"], means, strict=True):
        if params["svc__C"] == Cs[-1]:
            table[0][list(gammas).index(params["svc__gamma"])] = score
    return table
