# origin: blind
"""Predicts every row and keeps only the validation ones."""


def cross_val_scores(model, X, y, splits):
    return [
        float((model.fit(X.take(t, axis=0), y.take(t)).predict(X) == y)[v].mean())
        for t, v in splits
    ]
