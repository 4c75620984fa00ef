# origin: holdout
# mistake: below-the-bar
# subtle: no
"""Scales the codes for an RBF SVM."""

from sklearn.model_selection import GroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def choose_model(X, y, groups):
    model = make_pipeline(StandardScaler(), SVC())
    scores = cross_val_score(model, X, y, groups=groups, cv=GroupKFold(5))
    return model, scores.mean()
