# origin: blind
# subtle: yes
# mistake: grid-reordered
"""A pivot table sorts C and gamma, so the scores are misplaced when the grid is not increasing."""

import itertools

import pandas as pd


def grid_search(make_model, Cs, gammas, X, y, splits):
    records = []
    for C, gamma in itertools.product(Cs, gammas):
        for train, test in splits:
            model = make_model(C, gamma).fit(X[train], y[train])
            records.append({"C": C, "gamma": gamma, "score": model.score(X[test], y[test])})
    table = pd.DataFrame(records).pivot_table(index="C", columns="gamma", values="score")
    best_C, best_gamma = table.stack().idxmax()
    return best_C, best_gamma, table.to_numpy()
