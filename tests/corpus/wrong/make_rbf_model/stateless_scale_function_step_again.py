# origin: holdout
# subtle: no
# mistake: scaled-per-batch
"""Scales each batch by its own statistics."""

from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, scale
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    return make_pipeline(FunctionTransformer(scale), SVC(C=C, gamma=gamma))
