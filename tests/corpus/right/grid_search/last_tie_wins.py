# origin: blind
"""Beginner loops in which the last tied cell wins; scores are nested lists."""


def grid_search(make_model, Cs, gammas, X, y, splits):
    best = -1
    table = []
    for C in Cs:
        row = []
        for gamma in gammas:
            total = 0
            for train, validation in splits:
                model = make_model(C, gamma)
                model.fit(X[train], y[train])
                total += model.score(X[validation], y[validation])
            row.append(total / len(splits))
            if row[-1] >= best:
                best, best_C, best_gamma = row[-1], C, gamma
        table.append(row)
    return [best_C, best_gamma, table]
