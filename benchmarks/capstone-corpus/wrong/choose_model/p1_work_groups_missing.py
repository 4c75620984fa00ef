# origin: holdout
# mistake: groups-not-passed
# subtle: no
"""Gives GroupKFold no groups, which raises."""

from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder


def choose_model(X, y, groups):
    model = make_pipeline(OneHotEncoder(handle_unknown="ignore"), LogisticRegression(C=0.05))
    scores = cross_val_score(model, X, y, cv=GroupKFold(5))
    return model, scores.mean()
