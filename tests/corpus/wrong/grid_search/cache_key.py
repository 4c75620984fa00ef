# origin: informed
# mistake: none
# subtle: yes
# Caches scores under parameters printed to six decimals.
import numpy as np


def grid_search(make_model, Cs, gammas, X, y, splits):
    scores = np.zeros((len(Cs), len(gammas)))
    cache = {}
    for i, C in enumerate(Cs):
        for j, gamma in enumerate(gammas):
            key = f"{C:f},{gamma:f}"
            accuracies = (
                cache[key]
                if key in cache
                else [make_model(C, gamma).fit(X[t], y[t]).score(X[v], y[v]) for t, v in splits]
            )
            cache[key] = accuracies
            scores[i, j] = np.mean(accuracies)
    i, j = np.unravel_index(scores.argmax(), scores.shape)
    return float(Cs[i]), float(gammas[j]), scores
