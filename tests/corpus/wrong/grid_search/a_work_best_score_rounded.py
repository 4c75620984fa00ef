# origin: blind
# subtle: no
# mistake: best-score-for-table rounded
"""Two faults: returns the best score in place of the table, and rounds to two decimals."""


def grid_search(make_model, Cs, gammas, X, y, splits):
    best_score, best_C, best_gamma = -1, None, None
    for C in Cs:
        row = []
        for gamma in gammas:
            total = 0
            for train, validation in splits:
                model = make_model(C, gamma)
                model.fit(X[train], y[train])
                total += model.score(X[validation], y[validation])
            row.append(round(total / len(splits), 2))
            if row[-1] >= best_score:
                best_score, best_C, best_gamma = row[-1], C, gamma
    return best_C, best_gamma, best_score
