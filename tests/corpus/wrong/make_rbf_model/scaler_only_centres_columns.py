# origin: holdout
# subtle: no
# mistake: no-scaling
"""Centres the columns without dividing by their spread."""

from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    return make_pipeline(StandardScaler(with_std=False), SVC(kernel="rbf", C=C, gamma=gamma))
