# origin: blind
"""Copies the input in a first step, so the scaler can safely work in place."""

import numpy as np
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import SVC


def make_rbf_model(C, gamma):
    return make_pipeline(
        FunctionTransformer(np.array),
        StandardScaler(copy=False),
        SVC(kernel="rbf", C=C, gamma=gamma),
    )
