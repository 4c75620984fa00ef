# origin: blind
# subtle: no
# mistake: other-scaler
"""Normalises the rows instead of standardising the columns."""

from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    return make_pipeline(Normalizer(), SVC(C=C, gamma=gamma))
