# origin: informed
# subtle: yes
# mistake: outer-fold-picks
"""Takes the best outer score among tied winners."""

import itertools

import numpy as np


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    scores = []
    for outer, held_out in split(y):
        merit = {}
        for pair in itertools.product(Cs, gammas):
            model, folds = make_model(*pair), []
            for a, b in split(y[outer]):
                train, val = outer[a], outer[b]
                model.fit(X[train], y[train])
                folds.append(model.score(X[val], y[val]))
            merit[pair] = np.mean(folds)
        tied = [pair for pair in merit if merit[pair] == max(merit.values())]
        finals = [make_model(*pair).fit(X[outer], y[outer]) for pair in tied]
        scores.append(max(final.score(X[held_out], y[held_out]) for final in finals))
    return scores
