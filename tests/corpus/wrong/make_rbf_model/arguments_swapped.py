# origin: informed
# subtle: no
# mistake: c-gamma-swapped
"""Crosses the two arguments."""

from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    return make_pipeline(StandardScaler(), SVC(C=gamma, gamma=C))
