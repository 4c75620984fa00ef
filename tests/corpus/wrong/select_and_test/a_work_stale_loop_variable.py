# origin: blind
# subtle: yes
# mistake: wrong-model-tested
"""Names the winner, but refits and tests the last candidate of the loop."""


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    best_name, best_score = None, -1
    for name, model in candidates.items():
        total = 0
        for train, validation in splits:
            model.fit(X_train[train], y_train[train])
            total += model.score(X_train[validation], y_train[validation])
        if total / len(splits) >= best_score:
            best_name, best_score = name, total / len(splits)
    model.fit(X_train, y_train)
    return [best_name, model.score(X_test, y_test)]
