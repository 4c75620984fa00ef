# origin: blind
# subtle: no
# mistake: in-sample-scores
"""Chooses the threshold on scores of rows that the model was fitted on."""

import numpy as np


def _cut_for_budget(labels, values, budget):
    ranked = np.sort(values[labels != 1])[::-1]
    return ranked[int(budget * len(ranked))]


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    model.fit(X_train, y_train)
    threshold = _cut_for_budget(y_train, model.decision_function(X_train), max_fpr)
    flagged = model.decision_function(X_test) > threshold
    return threshold, flagged[y_test == 1].mean(), flagged[y_test != 1].mean()
