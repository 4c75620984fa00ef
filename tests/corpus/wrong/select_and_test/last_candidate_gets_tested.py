# origin: blind
# subtle: no
# mistake: wrong-model-tested
"""Names the winner but refits the loop's last model."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    best, best_name = -1, None
    for name, model in candidates.items():
        score = np.mean(cross_val_scores(model, X_train, y_train, splits))
        if score > best:
            best, best_name = score, name
    return best_name, model.fit(X_train, y_train).score(X_test, y_test)
