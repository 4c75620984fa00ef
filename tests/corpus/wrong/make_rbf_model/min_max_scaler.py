# origin: blind
# subtle: no
# mistake: other-scaler
"""Scales to [0, 1] instead of standardising; predictions differ on noisy data."""

from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    return make_pipeline(MinMaxScaler(), SVC(kernel="rbf", C=C, gamma=gamma))
