# origin: blind
# subtle: no
# mistake: last-pair-refitted
"""Refits the last pair tried rather than the winner."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    out = []
    for t, v in split(y):
        best = -1
        for c in Cs:
            for g in gammas:
                s = np.mean(cross_val_scores(make_model(c, g), X[t], y[t], split(y[t])))
                if s > best:
                    best, best_c, best_g = s, c, g
        out.append(make_model(c, g).fit(X[t], y[t]).score(X[v], y[v]))
    return out
