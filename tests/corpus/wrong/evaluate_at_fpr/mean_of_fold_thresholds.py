# origin: blind
# subtle: yes
# mistake: threshold-per-fold
"""Averages one threshold per fold instead of pooling the scores."""

import numpy as np


def _cut_for_budget(labels, values, budget):
    ranked = np.sort(values[labels != 1])[::-1]
    return ranked[int(budget * len(ranked))]


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    oof = np.zeros(len(y_train))
    for tr, va in splits:
        model.fit(X_train[tr], y_train[tr])
        oof[va] = model.decision_function(X_train[va])
    threshold = np.mean([_cut_for_budget(y_train[v], oof[v], max_fpr) for _, v in splits])
    model.fit(X_train, y_train)
    flagged = model.decision_function(X_test) > threshold
    return threshold, flagged[y_test == 1].mean(), flagged[y_test != 1].mean()
