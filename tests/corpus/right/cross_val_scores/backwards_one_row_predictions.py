# origin: holdout
"""Walks the splits backwards and predicts row by row."""


def cross_val_scores(model, X, y, splits):
    out = []
    for t, v in splits[::-1]:
        model.fit(X[t], y[t])
        out.insert(0, sum(int(model.predict(X[[i]])[0] == y[i]) for i in v) / len(v))
    return out
