# origin: holdout
# subtle: no
# mistake: one-fold-only
"""Compares lists of scores, so the first fold decides."""

from ex02_cross_validation import cross_val_scores


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    results = {
        name: list(cross_val_scores(m, X_train, y_train, splits)) for name, m in candidates.items()
    }
    name = max(results, key=results.get)
    return name, candidates[name].fit(X_train, y_train).score(X_test, y_test)
