# origin: blind
# subtle: no
# mistake: other-scaler other-svc-settings
"""Two faults: scales to [0, 1] instead of standardising, and reweights the classes."""

from sklearn.pipeline import Pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    svm = SVC(kernel="rbf", C=C, gamma=gamma, class_weight="balanced")
    return Pipeline([("scaler", MinMaxScaler()), ("svm", svm)])
