# origin: holdout
"""Nests the scaler in its own pipeline with a passthrough step."""

from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    prep = Pipeline([("noop", "passthrough"), ("z", StandardScaler())])
    return Pipeline(
        [("prep", prep), ("machine", SVC(C=float(C), gamma=float(gamma), cache_size=50))]
    )
