# origin: blind
# subtle: no
# mistake: cv-score-returned
"""Reports the winner's cross-validated mean instead of its test accuracy."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    means = {}
    for name, model in candidates.items():
        means[name] = np.mean(cross_val_scores(model, X_train, y_train, splits))
    best = max(means, key=means.get)
    return best, means[best]
