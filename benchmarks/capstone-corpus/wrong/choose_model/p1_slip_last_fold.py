# origin: holdout
# mistake: estimate-too-low
# subtle: no
"""Keeps only the last fold's hits."""

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import GroupKFold
from sklearn.naive_bayes import BernoulliNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder


def choose_model(X, y, groups):
    model = make_pipeline(OneHotEncoder(handle_unknown="ignore"), BernoulliNB())
    hits = 0
    for train, test in GroupKFold(10).split(X, y, groups):
        hits = np.sum(clone(model).fit(X[train], y[train]).predict(X[test]) == y[test])
    return model, float(hits / len(y))
