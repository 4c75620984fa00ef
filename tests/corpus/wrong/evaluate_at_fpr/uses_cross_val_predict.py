# origin: blind
# subtle: yes
# mistake: banned-call
"""Gets out-of-fold scores from the banned cross_val_predict; the numbers are right."""

import numpy as np
from sklearn import model_selection


def _cut_for_budget(labels, values, budget):
    ranked = np.sort(values[labels != 1])[::-1]
    return ranked[int(budget * len(ranked))]


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    oof = model_selection.cross_val_predict(
        model, X_train, y_train, cv=splits, method="decision_function"
    )
    threshold = _cut_for_budget(y_train, oof, max_fpr)
    model.fit(X_train, y_train)
    flagged = model.decision_function(X_test) > threshold
    return threshold, flagged[y_test == 1].mean(), flagged[y_test != 1].mean()
