# origin: blind
# subtle: yes
# mistake: weighted-by-fold-size
"""Pools hits over folds; the winner can differ when folds are unequal in size."""

import copy

import numpy as np


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    top_name, top_acc = None, -1.0
    for name in candidates:
        clf = copy.deepcopy(candidates[name])
        accs = []
        for tr, va in splits:
            clf.fit(X_train[tr], y_train[tr])
            accs.extend(clf.predict(X_train[va]) == y_train[va])
        acc = sum(accs) / len(accs)
        if acc > top_acc:
            top_name, top_acc, top = name, acc, clf
    top.fit(X_train, y_train)
    return top_name, float(np.mean(top.predict(X_test) == y_test))
