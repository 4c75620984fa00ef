# origin: holdout
# mistake: best-score-reported
# subtle: yes
"""Reports the best score of a grouped search."""

from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, GroupKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder


def choose_model(X, y, groups):
    model = make_pipeline(OneHotEncoder(handle_unknown="ignore"), LogisticRegression(C=0.05))
    grid = {"logisticregression__C": [0.001, 0.01, 0.1]}
    search = GridSearchCV(model, grid, cv=GroupKFold(3)).fit(X, y, groups=groups)
    return clone(search.best_estimator_), search.best_score_
