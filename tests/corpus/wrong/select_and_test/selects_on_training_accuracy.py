# origin: blind
# subtle: no
# mistake: scored-on-training-rows
"""Chooses by training accuracy; favours the model that overfits most."""


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    means = {}
    for name, model in candidates.items():
        means[name] = model.fit(X_train, y_train).score(X_train, y_train)
    best = max(means, key=means.get)
    winner = candidates[best].fit(X_train, y_train)
    return best, winner.score(X_test, y_test)
