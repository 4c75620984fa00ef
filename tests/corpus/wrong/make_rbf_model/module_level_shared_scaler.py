# origin: blind
# subtle: yes
# mistake: shared-state
"""All the models share one scaler object."""

from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

SCALER = StandardScaler()


def make_rbf_model(C, gamma):
    return make_pipeline(SCALER, SVC(kernel="rbf", C=C, gamma=gamma))
