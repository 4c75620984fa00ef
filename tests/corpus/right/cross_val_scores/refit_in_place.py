# origin: blind
"""Beginner loops that refit the given model and count hits by hand."""

import numpy as np


def cross_val_scores(model, X, y, splits):
    scores = []
    for i in range(len(splits)):
        train = splits[i][0]
        validation = splits[i][1]
        model.fit(np.array([X[j] for j in train]), np.array([y[j] for j in train]))
        predicted = model.predict(X[validation])
        hits = 0
        for j in range(len(validation)):
            if predicted[j] == y[validation[j]]:
                hits += 1
        scores.append(hits / len(validation))
        print("fold", i, "accuracy", scores[-1])
    return scores
