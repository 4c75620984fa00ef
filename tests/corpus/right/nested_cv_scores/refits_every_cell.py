# origin: blind
"""Refits every cell on the outer training rows, but scores only the winner outside them."""

import itertools
import warnings

import numpy as np

from .ex02_cross_validation import cross_val_scores


def _tuned_on(make_model, Cs, gammas, X, y, split):
    for C, gamma in itertools.product(Cs, gammas):
        mean = np.mean(cross_val_scores(make_model(C, gamma), X, y, split(y)))
        model = make_model(C, gamma).fit(X, y)
        yield (mean, -model.score(X, y)), model


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    scores = []
    for train, test in split(y):
        _, model = max(
            _tuned_on(make_model, Cs, gammas, X[train], y[train], split), key=lambda pair: pair[0]
        )
        scores.append(model.score(X[test], y[test]))
    if max(scores) > min(scores):
        warnings.warn("the outer folds disagree", stacklevel=2)
    return scores
