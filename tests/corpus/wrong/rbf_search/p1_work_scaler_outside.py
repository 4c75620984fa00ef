# origin: holdout
# mistake: not-a-search no-scaling
# subtle: no
"""The scaler sits outside the search, and a pipeline is returned."""

from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def rbf_search(Cs, gammas, cv, scoring):
    search = GridSearchCV(SVC(), {"C": Cs, "gamma": gammas}, cv=cv, scoring=scoring)
    return make_pipeline(StandardScaler(), search)
