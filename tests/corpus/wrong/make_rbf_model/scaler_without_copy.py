# origin: blind
# subtle: yes
# mistake: changed-input
"""Uses copy=False; predictions are right but the caller's float X is overwritten."""

from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    return make_pipeline(StandardScaler(copy=False), SVC(kernel="rbf", C=C, gamma=gamma))
