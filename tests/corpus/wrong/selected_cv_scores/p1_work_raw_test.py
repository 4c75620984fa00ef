# origin: holdout
# mistake: validation-not-selected
# subtle: no
"""Forgets to transform the validation rows."""

import numpy as np


def selected_cv_scores(selector, model, X, y, splits):
    scores = []
    for train, test in splits:
        model.fit(selector.fit_transform(X[train], y[train]), y[train])
        guesses = model.predict(X[test])
        hits = sum(1 for guess, truth in zip(guesses, y[test]) if guess == truth)
        scores.append(hits / len(test))
    return np.asarray(scores)
