# origin: blind
"""Refits in place, counts the right predictions in a loop and returns a list."""

import numpy as np


def cross_val_scores(model, X, y, splits):
    scores = []
    for train, validation in splits:
        model.fit(np.array([X[i] for i in train]), np.array([y[i] for i in train]))
        predicted = model.predict(X[validation])
        hits = 0
        for guess, row in zip(predicted, validation):
            if guess == y[row]:
                hits += 1
        scores.append(hits / len(validation))
    return scores
