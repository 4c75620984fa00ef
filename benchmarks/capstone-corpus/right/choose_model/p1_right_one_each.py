# origin: holdout
"""Scores a linear SVM on one row from each family."""

import pandas as pd
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import SVC


def choose_model(X, y, groups):
    model = make_pipeline(OneHotEncoder(handle_unknown="ignore"), SVC(kernel="linear", C=0.02))
    rows = pd.Series(groups).drop_duplicates().index.to_numpy()
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    return model, float(cross_val_score(model, X[rows], y[rows], cv=folds).mean())
