# origin: holdout
# mistake: not-linear unseen-letter-raises
# subtle: no
"""Unseen letters raise, and the kernel is RBF."""

from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import SVC


def dna_model(C):
    return make_pipeline(OneHotEncoder(), SVC(C=C))
