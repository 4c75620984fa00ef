# origin: blind
# subtle: no
# mistake: parameter-not-passed
"""Forgets to pass gamma; wrong unless gamma is near 1 / n_features."""

from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    return make_pipeline(StandardScaler(), SVC(kernel="rbf", C=C))
