# origin: informed
# subtle: no
# mistake: steps-reversed
"""Puts the SVC first."""

from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    return make_pipeline(SVC(C=C, gamma=gamma), StandardScaler())
