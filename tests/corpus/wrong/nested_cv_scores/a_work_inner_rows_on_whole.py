# origin: blind
# subtle: yes
# mistake: inner-indices-on-full-x
"""Applies the inner positions to the whole data set, so the search sees outer validation rows."""

import numpy as np


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    results = []
    for train, test in split(y):
        X_outer, y_outer = X[train], y[train]
        best_score, best_pair = -1, None
        for gamma in gammas:
            for C in Cs:
                inner = []
                for fit_rows, held_rows in split(y_outer):
                    model = make_model(C, gamma)
                    model.fit(X[fit_rows], y[fit_rows])
                    inner.append(model.score(X[held_rows], y[held_rows]))
                if np.mean(inner) > best_score:
                    best_score, best_pair = np.mean(inner), (C, gamma)
        model = make_model(*best_pair)
        model.fit(X_outer, y_outer)
        results.append(model.score(X[test], y[test]))
    return results
