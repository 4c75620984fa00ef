# origin: blind
# subtle: yes
# mistake: winner-carried-over
"""Keeps the best inner score across outer folds, so an earlier fold's winner can carry over."""

import numpy as np


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    results = []
    best_score, best_pair = -1, None
    for train, test in split(y):
        X_outer, y_outer = X[train], y[train]
        for gamma in gammas:
            for C in Cs:
                inner = []
                for fit_rows, held_rows in split(y_outer):
                    model = make_model(C, gamma)
                    model.fit(X_outer[fit_rows], y_outer[fit_rows])
                    inner.append(model.score(X_outer[held_rows], y_outer[held_rows]))
                if np.mean(inner) > best_score:
                    best_score, best_pair = np.mean(inner), (C, gamma)
        model = make_model(*best_pair)
        model.fit(X_outer, y_outer)
        results.append(model.score(X[test], y[test]))
    return results
