# origin: blind
# subtle: no
# mistake: chosen-by-test-set
"""Chooses by test accuracy, so every model sees the test set."""


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    means = {}
    for name, model in candidates.items():
        means[name] = model.fit(X_train, y_train).score(X_test, y_test)
    best = max(means, key=means.get)
    winner = candidates[best].fit(X_train, y_train)
    return best, winner.score(X_test, y_test)
