# origin: informed
# subtle: no
# mistake: solver-cut-short
"""Stops the solver after 10,000 steps."""

from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    return make_pipeline(StandardScaler(), SVC(C=C, gamma=gamma, max_iter=10000))
