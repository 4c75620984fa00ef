# origin: blind
# subtle: no
# mistake: names-compared
"""Takes the maximum of the dictionary's keys; wrong unless the last name in
order wins."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    means = {}
    for name, model in candidates.items():
        means[name] = np.mean(cross_val_scores(model, X_train, y_train, splits))
    best = max(means)
    winner = candidates[best].fit(X_train, y_train)
    return best, winner.score(X_test, y_test)
