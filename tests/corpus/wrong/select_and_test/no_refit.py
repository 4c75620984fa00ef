# origin: blind
# subtle: yes
# mistake: no-refit
"""Tests the winner as fitted on its last fold, not on the whole training set."""

import copy

import numpy as np


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    top_name, top_acc = None, -1.0
    for name in candidates:
        clf = copy.deepcopy(candidates[name])
        accs = []
        for tr, va in splits:
            clf.fit(X_train[tr], y_train[tr])
            accs.append(np.mean(clf.predict(X_train[va]) == y_train[va]))
        acc = sum(accs) / len(accs)
        if acc > top_acc:
            top_name, top_acc, top = name, acc, clf
    return top_name, float(np.mean(top.predict(X_test) == y_test))
