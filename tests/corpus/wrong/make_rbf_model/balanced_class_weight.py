# origin: blind
# subtle: yes
# mistake: other-svc-settings
"""Adds balanced class weights; differs only when the classes are unequal in size."""

from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    return make_pipeline(
        StandardScaler(), SVC(kernel="rbf", C=C, gamma=gamma, class_weight="balanced")
    )
