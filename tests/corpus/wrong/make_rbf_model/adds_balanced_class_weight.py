# origin: blind
# subtle: yes
# mistake: other-svc-settings
"""Adds class weights that change the fit on unbalanced data."""

from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    svm = SVC(kernel="rbf", C=C, gamma=gamma, class_weight="balanced")
    return make_pipeline(StandardScaler(), svm)
