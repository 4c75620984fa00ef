# origin: holdout
"""Builds a default pipeline, then sets its parameters."""

from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import SVC


def dna_model(C):
    model = make_pipeline(OneHotEncoder(), SVC())
    model.set_params(onehotencoder__handle_unknown="ignore", svc__kernel="linear", svc__C=C)
    return model
