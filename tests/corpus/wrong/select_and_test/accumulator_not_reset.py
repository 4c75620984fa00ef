# origin: blind
# subtle: yes
# mistake: accumulator-not-reset
"""Keeps fold scores across candidates; a best model after weak ones can lose."""

import copy

import numpy as np


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    top_name, top_acc = None, -1.0
    accs = []
    for name in candidates:
        clf = copy.deepcopy(candidates[name])
        for tr, va in splits:
            clf.fit(X_train[tr], y_train[tr])
            accs.append(np.mean(clf.predict(X_train[va]) == y_train[va]))
        acc = sum(accs) / len(accs)
        if acc > top_acc:
            top_name, top_acc, top = name, acc, clf
    top.fit(X_train, y_train)
    return top_name, float(np.mean(top.predict(X_test) == y_test))
