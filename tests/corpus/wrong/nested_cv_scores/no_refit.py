# origin: blind
# subtle: yes
# mistake: no-refit
"""Scores the winner's last inner fit instead of refitting on all outer
training rows."""

import itertools

import numpy as np


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    out = []
    for outer_tr, outer_va in split(y):
        inner = split(y[outer_tr])
        best_acc = -1
        for params in itertools.product(Cs, gammas):
            accs = []
            for a, b in inner:
                m = make_model(*params).fit(X[outer_tr[a]], y[outer_tr[a]])
                accs.append(m.score(X[outer_tr[b]], y[outer_tr[b]]))
            if np.mean(accs) > best_acc:
                best_acc, final = np.mean(accs), m
        out.append(final.score(X[outer_va], y[outer_va]))
    return out
