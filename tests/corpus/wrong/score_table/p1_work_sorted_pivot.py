# origin: holdout
# mistake: sorted-axes
# subtle: yes
"""Leaves the pivot in ascending order."""

import pandas as pd


def score_table(search, Cs, gammas):
    frame = pd.DataFrame(search.cv_results_["params"])
    frame["score"] = search.cv_results_["mean_test_score"]
    table = frame.pivot(index="svc__C", columns="svc__gamma", values="score")
    return table.to_numpy()
