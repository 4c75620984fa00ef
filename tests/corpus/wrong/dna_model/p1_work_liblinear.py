# origin: holdout
# mistake: other-classifier
# subtle: yes
"""Uses LinearSVC, with its squared hinge."""

from sklearn.pipeline import Pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import LinearSVC


def dna_model(C):
    encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    return Pipeline([("letters", encoder), ("svm", LinearSVC(C=C))])
