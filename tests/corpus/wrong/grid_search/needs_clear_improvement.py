# origin: blind
# subtle: yes
# mistake: narrow-win-ignored
"""Ignores gains below 0.01; loses the winner when it narrowly beats an earlier cell."""

import numpy as np


def grid_search(make_model, Cs, gammas, X, y, splits):
    best, winner = -1.0, (None, None)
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
            if mean > best + 0.01:
                best, winner = mean, (C, g)
        table.append(row)
    return winner[0], winner[1], np.array(table)
