# origin: informed
# subtle: no
# mistake: size-limit
"""Keeps at most 1,000 features."""

from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    return make_pipeline(
        FunctionTransformer(lambda X: X[:, :1000]), StandardScaler(), SVC(C=C, gamma=gamma)
    )
