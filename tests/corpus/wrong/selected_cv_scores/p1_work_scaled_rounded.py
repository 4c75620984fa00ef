# origin: holdout
# mistake: scaled-outside rounded
# subtle: no
"""Scales all rows first, and rounds the scores."""

import numpy as np
from sklearn.base import clone
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def selected_cv_scores(selector, model, X, y, splits):
    X = StandardScaler().fit_transform(X)
    scores = np.zeros(len(splits))
    for i, (train, test) in enumerate(splits):
        pipe = make_pipeline(clone(selector), clone(model)).fit(X[train], y[train])
        scores[i] = np.mean(pipe.predict(X[test]) == y[test])
    return scores.round(2)
