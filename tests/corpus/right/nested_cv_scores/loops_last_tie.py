# origin: blind
"""Plain nested loops that call split again for every cell; the last tied cell wins."""


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    results = []
    for train, test in split(y):
        X_in, y_in = X[train], y[train]
        best = -1
        for gamma in gammas:
            for C in Cs:
                accuracies = []
                for a, b in split(y_in):
                    model = make_model(C=C, gamma=gamma)
                    model.fit(X_in[a], y_in[a])
                    accuracies.append(model.score(X_in[b], y_in[b]))
                if sum(accuracies) >= best:
                    best, winner = sum(accuracies), model
        winner.fit(X_in, y_in)
        results.append(winner.score(X[test], y[test]))
    return results
