# origin: blind
"""Centres and divides in two separate steps, and clones a template."""

from sklearn.base import clone
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

_RBF_TEMPLATE = make_pipeline(
    StandardScaler(with_std=False), StandardScaler(with_mean=False), SVC()
)


def make_rbf_model(C, gamma):
    return clone(_RBF_TEMPLATE).set_params(svc__C=C, svc__gamma=gamma)
