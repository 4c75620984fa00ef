# origin: holdout
# mistake: letters-as-numbers
# subtle: no
"""Codes letters as ordered numbers."""

from sklearn.pipeline import Pipeline
from sklearn.preprocessing import OrdinalEncoder
from sklearn.svm import SVC


def dna_model(C):
    encoder = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)
    return Pipeline([("letters", encoder), ("svm", SVC(kernel="linear", C=C))])
