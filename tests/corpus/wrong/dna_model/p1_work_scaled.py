# origin: holdout
# mistake: scaled
# subtle: yes
"""Standardises the one-hot features."""

from sklearn.pipeline import Pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC


def dna_model(C):
    encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    return Pipeline(
        [("letters", encoder), ("z", StandardScaler()), ("svm", SVC(kernel="linear", C=C))]
    )
