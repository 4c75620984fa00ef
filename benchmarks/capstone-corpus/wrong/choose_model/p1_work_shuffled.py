# origin: holdout
# mistake: families-parted
# subtle: yes
"""Shuffled folds split the families."""

from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder


def choose_model(X, y, groups):
    model = make_pipeline(OneHotEncoder(handle_unknown="ignore"), LogisticRegression(C=0.05))
    scores = cross_val_score(model, X, y, cv=StratifiedKFold(5, shuffle=True, random_state=0))
    return model, scores.mean()
