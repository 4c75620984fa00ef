# origin: blind
"""Uses np.vectorize, which evaluates the first pair twice."""

import statistics

import numpy as np
from ex02_cross_validation import cross_val_scores


def grid_search(make_model, Cs, gammas, X, y, splits):
    def quality(c, g):
        return statistics.fmean(cross_val_scores(make_model(c, g), X, y, splits))

    CC, GG = np.meshgrid(Cs, gammas, indexing="ij")
    scores = np.vectorize(quality)(CC, GG)
    best = np.argsort(scores, axis=None)[-1]
    return CC.flat[best], GG.flat[best], scores
