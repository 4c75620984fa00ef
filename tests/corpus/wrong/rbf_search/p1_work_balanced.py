# origin: holdout
# mistake: setting-changed
# subtle: yes
"""Adds balanced class weights."""

from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def rbf_search(Cs, gammas, cv, scoring):
    grid = []
    for gamma in gammas:
        for C in Cs:
            grid.append({"svc__C": [C], "svc__gamma": [gamma]})
    pipe = make_pipeline(StandardScaler(), SVC(class_weight="balanced"))
    return GridSearchCV(pipe, grid, cv=cv, scoring=scoring)
