# origin: blind
# subtle: yes
# mistake: scaled-outside
"""Standardises X once before the search; validation statistics leak into every fit."""

import numpy as np


def grid_search(make_model, Cs, gammas, X, y, splits):
    best, winner = -1.0, (None, None)
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    table = []
    for C in Cs:
        row = []
        for g in gammas:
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
