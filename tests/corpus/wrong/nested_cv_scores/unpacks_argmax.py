# origin: informed
# subtle: no
# mistake: flat-position
"""Unpacks the flat position of the best score."""

import numpy as np


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    results = []
    for outer, test in split(y):
        X_in, y_in = X[outer], y[outer]
        splits = split(y_in)
        table = np.zeros((len(Cs), len(gammas)))
        for i, C in enumerate(Cs):
            for j, gamma in enumerate(gammas):
                model, scores = make_model(C, gamma), []
                for train, val in splits:
                    model.fit(X_in[train], y_in[train])
                    scores.append(model.score(X_in[val], y_in[val]))
                table[i, j] = np.mean(scores)
        i, j = table.argmax()
        winner = make_model(Cs[i], gammas[j]).fit(X[outer], y[outer])
        results.append(winner.score(X[test], y[test]))
    return np.array(results)
