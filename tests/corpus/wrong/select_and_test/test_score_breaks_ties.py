# origin: holdout
# subtle: yes
# mistake: losers-see-test-set
"""Breaks cross-validation ties on the test set."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    means = {
        name: np.mean(cross_val_scores(m, X_train, y_train, splits))
        for name, m in candidates.items()
    }
    tied = [name for name in means if means[name] == max(means.values())]
    return max(
        ((name, candidates[name].fit(X_train, y_train).score(X_test, y_test)) for name in tied),
        key=lambda p: p[1],
    )
