# origin: blind
"""Does all the searches first and all the refits later, breaking ties by a private generator."""

import numpy as np
from ex03_grid_search import grid_search


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    outer = list(split(y))
    coin = np.random.default_rng(5)
    winners = []
    for train, _ in outer:
        table = np.array(
            grid_search(make_model, Cs, gammas, X[train], y[train], split(y[train]))[2]
        )
        i, j = coin.choice(np.argwhere(table == table.max()))
        winners.append(make_model(Cs[i], gammas[j]))
    for model, (train, _) in zip(winners, outer, strict=True):
        model.fit(X[train], y[train])
    return [model.score(X[test], y[test]) for model, (_, test) in zip(winners, outer, strict=True)]
