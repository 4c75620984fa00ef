# origin: holdout
# mistake: cv-not-passed
# subtle: yes
"""Turns an integer cv into shuffled folds."""

from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def rbf_search(Cs, gammas, cv, scoring):
    pipe = Pipeline([("scale", StandardScaler()), ("clf", SVC(kernel="rbf"))])
    grid = {"clf__C": list(Cs), "clf__gamma": list(gammas)}
    if isinstance(cv, int):
        cv = StratifiedKFold(cv, shuffle=True, random_state=42)
    return GridSearchCV(pipe, grid, cv=cv, scoring=scoring)
