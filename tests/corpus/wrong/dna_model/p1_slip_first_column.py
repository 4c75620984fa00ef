# origin: holdout
# mistake: columns-left-out
# subtle: yes
"""Skips the first column."""

from sklearn.compose import ColumnTransformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import SVC


def dna_model(C):
    encoder = OneHotEncoder(handle_unknown="ignore")
    columns = ColumnTransformer([("all", encoder, slice(1, None))])
    return make_pipeline(columns, SVC(kernel="linear", C=C))
