# origin: informed
# mistake: integer-table
# subtle: yes
# Table takes the dtype of the grid, truncating scores on an integer grid
import numpy as np


def grid_search(make_model, Cs, gammas, X, y, splits):
    scores = np.zeros_like(np.outer(Cs, gammas))
    for i, C in enumerate(Cs):
        for j, gamma in enumerate(gammas):
            folds = [make_model(C, gamma).fit(X[t], y[t]).score(X[v], y[v]) for t, v in splits]
            scores[i, j] = np.mean(folds)
    i, j = np.unravel_index(np.argmax(scores), scores.shape)
    return float(Cs[i]), float(gammas[j]), scores
