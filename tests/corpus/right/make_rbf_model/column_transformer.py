# origin: blind
"""Scales all the columns through a ColumnTransformer."""

from sklearn.compose import ColumnTransformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    print(f"building C={C}, gamma={gamma}")
    scale = ColumnTransformer([("all", StandardScaler(), slice(0, None))])
    return make_pipeline(scale, SVC(C=C, gamma=gamma))
