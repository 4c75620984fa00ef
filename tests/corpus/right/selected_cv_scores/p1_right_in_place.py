# origin: holdout
"""Refits in place and counts the hits."""

import numpy as np


def selected_cv_scores(selector, model, X, y, splits):
    scores = []
    for train, test in splits:
        model.fit(selector.fit_transform(X[train], y[train]), y[train])
        guesses = model.predict(selector.transform(X[test]))
        hits = sum(1 for guess, truth in zip(guesses, y[test]) if guess == truth)
        scores.append(hits / len(test))
    return np.asarray(scores)
