# origin: blind
# subtle: yes
# mistake: no-scaling
"""Centres without dividing by the spread; right only on unit-variance features."""

from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    return make_pipeline(StandardScaler(with_std=False), SVC(kernel="rbf", C=C, gamma=gamma))
