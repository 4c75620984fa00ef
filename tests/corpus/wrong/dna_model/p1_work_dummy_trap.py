# origin: holdout
# mistake: letter-dropped
# subtle: yes
"""Drops the first letter of each column."""

from sklearn.pipeline import Pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import SVC


def dna_model(C):
    encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False, drop="first")
    return Pipeline([("letters", encoder), ("svm", SVC(kernel="linear", C=C))])
