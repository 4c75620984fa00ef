# origin: blind
# subtle: no
# mistake: refit-on-all-rows
"""v for t: the winner is refitted on the validation rows."""

import itertools

import numpy as np


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    def score(pair, t, v):
        return make_model(*pair).fit(X[t], y[t]).score(X[v], y[v])

    pairs = list(itertools.product(Cs, gammas))
    results = []
    for t, v in split(y):
        inner = split(y[t])
        means = [np.mean([score(pair, t[a], t[b]) for a, b in inner]) for pair in pairs]
        results.append(score(pairs[np.argmax(means)], v, v))
    return np.array(results)
