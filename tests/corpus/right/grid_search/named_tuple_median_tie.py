# origin: blind
"""Returns a named tuple, picks the middle tied pair and refits it for a printout."""

from collections import namedtuple

import numpy as np
from ex02_cross_validation import cross_val_scores

Result = namedtuple("Result", "C gamma scores")


def grid_search(make_model, Cs, gammas, X, y, splits):
    table = {
        (c, g): np.mean(cross_val_scores(make_model(c, g), X, y, splits))
        for g in gammas
        for c in Cs
    }
    tied = sorted(p for p in table if table[p] == max(table.values()))
    c, g = tied[len(tied) // 2]
    print("winner on all rows:", make_model(c, g).fit(X, y).score(X, y))
    return Result(float(c), float(g), tuple(tuple(table[a, b] for b in gammas) for a in Cs))
