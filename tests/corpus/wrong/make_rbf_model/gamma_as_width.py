# origin: informed
# subtle: no
# mistake: parameter-converted
"""Reads gamma as the width sigma."""

from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    return make_pipeline(StandardScaler(), SVC(C=C, gamma=1 / (2 * gamma**2)))
