# origin: blind
# subtle: yes
# mistake: best-fold no-refit
"""Chooses by the best single fold, and tests that fold's model with no refit."""

from sklearn.base import clone


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    best = (-1, None, None)
    for name, model in candidates.items():
        for train, held in splits:
            fitted = clone(model).fit(X_train[train], y_train[train])
            score = fitted.score(X_train[held], y_train[held])
            if score > best[0]:
                best = (score, name, fitted)
    return best[1], best[2].score(X_test, y_test)
