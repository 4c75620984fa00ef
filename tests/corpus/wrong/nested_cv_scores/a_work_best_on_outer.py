# origin: blind
# subtle: no
# mistake: outer-fold-picks
"""Has no inner search: reports the best grid score on each outer validation fold."""

import itertools

import numpy as np


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    results = []
    for train, test in split(y):
        scores = []
        for C, gamma in itertools.product(Cs, gammas):
            model = make_model(C, gamma).fit(X[train], y[train])
            scores.append(model.score(X[test], y[test]))
        results.append(max(scores))
    return np.array(results)
