# origin: holdout
"""Scales every column through a ColumnTransformer."""

from sklearn.compose import ColumnTransformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    return make_pipeline(
        ColumnTransformer([("all", StandardScaler(), slice(0, None))]), SVC(C=C, gamma=gamma)
    )
