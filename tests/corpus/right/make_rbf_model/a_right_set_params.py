# origin: blind
"""Builds a default pipeline, then sets C and gamma through set_params."""

from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    model = Pipeline([("scale", StandardScaler()), ("svm", SVC(cache_size=500, random_state=0))])
    model.set_params(svm__C=float(C), svm__gamma=float(gamma))
    return model
