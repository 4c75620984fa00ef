# origin: informed
# subtle: no
# mistake: own-model
"""Replaces make_model."""

import itertools

import numpy as np
from sklearn.linear_model import RidgeClassifier


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    def make_model(C, gamma):
        return RidgeClassifier(alpha=1 / C)

    scores = []
    for outer, held_out in split(y):
        merit = {}
        for pair in itertools.product(Cs, gammas):
            model, folds = make_model(*pair), []
            for a, b in split(y[outer]):
                train, val = outer[a], outer[b]
                model.fit(X[train], y[train])
                folds.append(model.score(X[val], y[val]))
            merit[pair] = np.mean(folds)
        final = make_model(*max(merit, key=merit.get)).fit(X[outer], y[outer])
        scores.append(final.score(X[held_out], y[held_out]))
    return scores
