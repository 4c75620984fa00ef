# origin: holdout
# mistake: other-grid
# subtle: no
"""Drops the first C."""

from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def rbf_search(Cs, gammas, cv, scoring):
    pipe = Pipeline([("z", StandardScaler()), ("svm", SVC())])
    grid = dict(svm__gamma=tuple(map(float, gammas)), svm__C=tuple(map(float, Cs[1:])))
    return GridSearchCV(pipe, grid, scoring=scoring, cv=cv, return_train_score=True)
