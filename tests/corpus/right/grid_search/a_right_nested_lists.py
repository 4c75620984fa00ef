# origin: blind
"""Three loops and a running best; the last tie wins and the table is a list of lists."""


def grid_search(make_model, Cs, gammas, X, y, splits):
    table = []
    best_score, best_C, best_gamma = -1, None, None
    for C in Cs:
        row = []
        for gamma in gammas:
            total = 0
            for train, validation in splits:
                model = make_model(C, gamma)
                model.fit(X[train], y[train])
                total += model.score(X[validation], y[validation])
            row.append(total / len(splits))
            if row[-1] >= best_score:
                best_score, best_C, best_gamma = row[-1], C, gamma
        table.append(row)
    return best_C, best_gamma, table
