# origin: holdout
"""Dense one-hot features in a named pipeline."""

from sklearn.pipeline import Pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import SVC


def dna_model(C):
    encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    return Pipeline([("letters", encoder), ("svm", SVC(kernel="linear", C=C))])
