# origin: blind
# subtle: no
# mistake: not-one-model
"""A trailing comma wraps the pipeline in a tuple."""

from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    machine = SVC(kernel="rbf", C=C, gamma=gamma)
    return (make_pipeline(StandardScaler(), machine),)
