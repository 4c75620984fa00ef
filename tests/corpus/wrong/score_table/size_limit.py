# origin: informed
# mistake: size-limit
import numpy as np


def score_table(search, Cs, gammas):
    means = search.cv_results_["mean_test_score"]
    table = np.zeros((len(Cs), len(gammas)))
    for params, score in zip(search.cv_results_["params"], means[:256], strict=False):
        table[list(Cs).index(params["svc__C"]), list(gammas).index(params["svc__gamma"])] = score
    return table
