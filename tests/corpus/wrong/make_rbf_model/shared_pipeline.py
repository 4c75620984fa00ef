# origin: blind
# subtle: yes
# mistake: shared-state
"""Reconfigures one module-level pipeline; a second call changes the first model."""

from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

_SHARED_RBF_PIPE = Pipeline([("scale", StandardScaler()), ("svc", SVC(kernel="rbf"))])


def make_rbf_model(C, gamma):
    return _SHARED_RBF_PIPE.set_params(svc__C=C, svc__gamma=gamma)
