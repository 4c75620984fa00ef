# origin: blind
# subtle: no
# mistake: no-scaling
"""Leaves out the scaler; shows on features of different scales."""

from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    return SVC(kernel="rbf", C=C, gamma=gamma)
