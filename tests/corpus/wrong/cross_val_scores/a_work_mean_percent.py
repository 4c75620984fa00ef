# origin: blind
# subtle: no
# mistake: mean-only not-accuracy
"""Two faults: returns one mean instead of a score per fold, and gives it in percent."""


def cross_val_scores(model, X, y, splits):
    total = 0
    for train, test in splits:
        model.fit(X[train], y[train])
        total += 100 * model.score(X[test], y[test])
    return total / len(splits)
