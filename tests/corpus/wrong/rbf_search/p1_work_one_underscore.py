# origin: holdout
# mistake: key-without-step
# subtle: no
"""Single underscores in the keys, so fit raises."""

from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def rbf_search(Cs, gammas, cv, scoring):
    pipe = Pipeline([("scale", StandardScaler()), ("clf", SVC(kernel="rbf"))])
    grid = {"clf_C": list(Cs), "clf_gamma": list(gammas)}
    return GridSearchCV(pipe, grid, cv=cv, scoring=scoring)
