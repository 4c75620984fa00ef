# origin: blind
# subtle: yes
# mistake: wrong-model-tested
"""Refits the loop variable; right name, wrong accuracy unless the last
candidate wins."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    means = {}
    for name, model in candidates.items():
        means[name] = np.mean(cross_val_scores(model, X_train, y_train, splits))
    best = max(means, key=means.get)
    winner = model.fit(X_train, y_train)
    return best, winner.score(X_test, y_test)
