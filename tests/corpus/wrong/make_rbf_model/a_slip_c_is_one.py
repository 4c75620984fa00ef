# origin: blind
# subtle: yes
# mistake: parameter-not-passed
"""C=1 for C=C: the given C is ignored."""

from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    machine = SVC(kernel="rbf", C=1, gamma=gamma)
    return make_pipeline(StandardScaler(), machine)
