# origin: blind
# subtle: no
# mistake: no-refit mean-only
"""Two faults: tests the last inner model instead of refitting the winner, and returns (mean,
std)."""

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
                    model.fit(X_outer[fit_rows], y_outer[fit_rows])
                    inner.append(model.score(X_outer[held_rows], y_outer[held_rows]))
                if np.mean(inner) > best_score:
                    best_score, best_pair = np.mean(inner), (C, gamma)
        print("best pair:", best_pair)
        results.append(model.score(X[test], y[test]))
    return np.mean(results), np.std(results)
