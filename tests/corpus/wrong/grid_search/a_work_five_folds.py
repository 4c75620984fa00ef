# origin: blind
# subtle: yes
# mistake: not-divided-by-splits
"""Divides the summed accuracies by 5, whatever the number of splits."""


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
            row.append(total / 5)
            if row[-1] >= best_score:
                best_score, best_C, best_gamma = row[-1], C, gamma
        table.append(row)
    return best_C, best_gamma, table
