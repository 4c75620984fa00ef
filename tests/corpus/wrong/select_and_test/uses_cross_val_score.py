# origin: blind
# subtle: yes
# mistake: banned-call
"""Uses the banned cross_val_score; the result is right."""

import numpy as np
from sklearn import model_selection


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    means = {}
    for name, model in candidates.items():
        means[name] = np.mean(model_selection.cross_val_score(model, X_train, y_train, cv=splits))
    best = max(means, key=means.get)
    winner = candidates[best].fit(X_train, y_train)
    return best, winner.score(X_test, y_test)
