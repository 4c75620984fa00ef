# origin: blind
"""Logs every fit in a DataFrame and averages by grid position."""

import itertools

import pandas as pd


def grid_search(make_model, Cs, gammas, X, y, splits):
    records = []
    for train, validation in splits:
        for i, j in itertools.product(range(len(Cs)), range(len(gammas))):
            model = make_model(Cs[i], gammas[j])
            model.fit(X[train], y[train])
            records.append((i, j, model.score(X[validation], y[validation])))
    means = pd.DataFrame(records, columns=["i", "j", "score"]).groupby(["i", "j"])["score"].mean()
    i, j = means.idxmax()
    return float(Cs[i]), float(gammas[j]), means.unstack().to_numpy()
