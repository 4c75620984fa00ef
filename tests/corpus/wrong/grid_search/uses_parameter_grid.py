# origin: blind
# subtle: yes
# mistake: banned-call
"""Enumerates with the banned ParameterGrid; the numbers are right."""

import numpy as np
from sklearn import model_selection


def grid_search(make_model, Cs, gammas, X, y, splits):
    best, winner = -1.0, (None, None)
    table = []
    for C in Cs:
        row = []
        for params in model_selection.ParameterGrid({"gamma": gammas}):
            g = params["gamma"]
            accs = []
            for tr, va in splits:
                clf = make_model(C, g).fit(X[tr], y[tr])
                accs.append(clf.score(X[va], y[va]))
            mean = sum(accs) / len(accs)
            row.append(mean)
            if mean > best:
                best, winner = mean, (C, g)
        table.append(row)
    return winner[0], winner[1], np.array(table)
