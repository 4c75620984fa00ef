# origin: blind
# subtle: yes
# mistake: train-assumed-complement
"""Trains on every row outside the validation fold, ignoring the given train."""

import numpy as np


def cross_val_scores(model, X, y, splits):
    scores = []
    for _, validation in splits:
        train = [i for i in range(len(y)) if i not in validation]
        model.fit(np.array([X[i] for i in train]), np.array([y[i] for i in train]))
        predicted = model.predict(X[validation])
        hits = 0
        for guess, row in zip(predicted, validation):
            if guess == y[row]:
                hits += 1
        scores.append(hits / len(validation))
    return scores
