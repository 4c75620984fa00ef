# origin: blind
# subtle: no
# mistake: class-for-step
"""Passes the scaler's class instead of an instance, so fitting raises."""

from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    steps = [("scaler", StandardScaler), ("svm", SVC(C=C, gamma=gamma))]
    return Pipeline(steps)
