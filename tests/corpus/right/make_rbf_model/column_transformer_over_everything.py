# origin: blind
"""Scales all the columns through a ColumnTransformer."""

from sklearn.compose import ColumnTransformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    prep = ColumnTransformer([("numeric", StandardScaler(), slice(0, None))])
    return make_pipeline(prep, SVC(C=float(C), gamma=float(gamma)))
