# origin: blind
# subtle: yes
# mistake: losers-see-test-set
"""Tests every new leader; right result, but losers see the test set unless the
first wins."""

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
            top_name, top_acc = name, acc
            result = clf.fit(X_train, y_train).score(X_test, y_test)
    return top_name, result
