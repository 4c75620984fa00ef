# origin: blind
"""Leaves the model fitted on all the rows once every score is in."""


def cross_val_scores(model, X, y, splits):
    scores = [model.fit(X[t], y[t]).score(X[v], y[v]) for t, v in splits]
    model.fit(X, y)
    return scores
