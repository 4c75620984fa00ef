# origin: blind
# subtle: no
# mistake: one-fold-only
"""Compares lists of fold scores, so that the first fold decides."""

from ex02_cross_validation import cross_val_scores


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    cv = {n: list(cross_val_scores(m, X_train, y_train, splits)) for n, m in candidates.items()}
    name = max(cv, key=cv.get)
    return name, candidates[name].fit(X_train, y_train).score(X_test, y_test)
