# origin: blind
# subtle: yes
# mistake: solver-cut-short
"""Stops the solver after 100 iterations, so larger problems do not converge."""

from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    svm = SVC(kernel="rbf", C=C, gamma=gamma, max_iter=100)
    return make_pipeline(StandardScaler(), svm)
