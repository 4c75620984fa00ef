# origin: blind
# subtle: yes
# mistake: one-fold-only
"""Uses only the first inner split as a holdout; the winner can differ."""

import itertools

import numpy as np


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    out = []
    for outer_tr, outer_va in split(y):
        inner = split(y[outer_tr])
        best_acc = -1
        for params in itertools.product(Cs, gammas):
            accs = []
            for a, b in inner[:1]:
                m = make_model(*params).fit(X[outer_tr[a]], y[outer_tr[a]])
                accs.append(m.score(X[outer_tr[b]], y[outer_tr[b]]))
            if np.mean(accs) > best_acc:
                best_acc, best = np.mean(accs), params
        final = make_model(*best).fit(X[outer_tr], y[outer_tr])
        out.append(final.score(X[outer_va], y[outer_va]))
    return out
