# origin: blind
"""Centres and scales in two steps, with a passthrough and set_params."""

from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    steps = [
        ("centre", StandardScaler(with_std=False)),
        ("spread", StandardScaler(with_mean=False)),
        ("spare", "passthrough"),
        ("clf", SVC(cache_size=50, random_state=7)),
    ]
    return Pipeline(steps).set_params(clf__C=C, clf__gamma=gamma)
