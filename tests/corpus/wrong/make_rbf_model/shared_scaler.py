# origin: blind
# subtle: yes
# mistake: shared-state
"""All models share one scaler; fitting a second model on other data corrupts
the first."""

from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

_COMMON_SCALER = StandardScaler()


def make_rbf_model(C, gamma):
    svm = SVC(C=C, gamma=gamma)
    return Pipeline([("scaler", _COMMON_SCALER), ("svm", svm)])
