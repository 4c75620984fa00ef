# origin: holdout
"""Uses a pipeline in each fold."""

import numpy as np
from sklearn.base import clone
from sklearn.pipeline import make_pipeline


def selected_cv_scores(selector, model, X, y, splits):
    scores = np.zeros(len(splits))
    for i, (train, test) in enumerate(splits):
        pipe = make_pipeline(clone(selector), clone(model)).fit(X[train], y[train])
        scores[i] = np.mean(pipe.predict(X[test]) == y[test])
    return scores
