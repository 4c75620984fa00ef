# origin: holdout
# mistake: other-preprocessing scoring-not-passed
# subtle: no
"""Min-max scaling, and scoring is ignored."""

from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC


def rbf_search(Cs, gammas, cv, scoring):
    pipe = Pipeline([("scale", MinMaxScaler()), ("clf", SVC(kernel="rbf"))])
    grid = {"clf__C": list(Cs), "clf__gamma": list(gammas)}
    return GridSearchCV(pipe, grid, cv=cv)
