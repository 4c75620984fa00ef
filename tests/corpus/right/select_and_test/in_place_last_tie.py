# origin: blind
"""Beginner loops that refit in place; the last tied name wins, in a list."""


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    best = -1
    for name in candidates:
        total = 0
        for train, validation in splits:
            candidates[name].fit(X_train[train], y_train[train])
            total += candidates[name].score(X_train[validation], y_train[validation])
        print(name, total / len(splits))
        if total >= best:
            best, winner = total, name
    candidates[winner].fit(X_train, y_train)
    return [winner, candidates[winner].score(X_test, y_test)]
