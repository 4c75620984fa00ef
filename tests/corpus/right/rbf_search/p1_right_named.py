# origin: holdout
"""Named steps and a grid of lists."""

from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def rbf_search(Cs, gammas, cv, scoring):
    pipe = Pipeline([("scale", StandardScaler()), ("clf", SVC(kernel="rbf"))])
    grid = {"clf__C": list(Cs), "clf__gamma": list(gammas)}
    return GridSearchCV(pipe, grid, cv=cv, scoring=scoring)
