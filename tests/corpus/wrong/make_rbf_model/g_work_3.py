# origin: blind
# subtle: no
# mistake: class-for-step
"""Passes the scaler class instead of an instance, so fit raises."""

from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    steps = [("scaler", StandardScaler), ("svc", SVC(C=C, kernel="rbf", gamma=gamma))]
    return Pipeline(steps)
