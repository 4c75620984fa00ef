# origin: informed
# subtle: no
# mistake: steps-misgiven
"""Gives make_pipeline a list."""

from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    return make_pipeline([StandardScaler(), SVC(C=C, gamma=gamma)])
