# origin: holdout
# subtle: yes
# mistake: shared-state
"""Every model shares one scaler, built as a default argument."""

from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma, scaler=StandardScaler()):
    return Pipeline([("scale", scaler), ("svm", SVC(C=C, gamma=gamma))])
