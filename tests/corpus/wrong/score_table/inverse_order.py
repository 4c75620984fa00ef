# origin: informed
# mistake: inverse-order
import numpy as np


def score_table(search, Cs, gammas):
    means = search.cv_results_["mean_test_score"]
    table = np.zeros((len(Cs), len(gammas)))
    for params, score in zip(search.cv_results_["params"], means, strict=True):
        table[list(Cs).index(params["svc__C"]), list(gammas).index(params["svc__gamma"])] = score
    rows = [list(Cs).index(C) for C in search.param_grid["svc__C"]]
    columns = [list(gammas).index(g) for g in search.param_grid["svc__gamma"]]
    return means.reshape(table.shape)[rows][:, columns]
