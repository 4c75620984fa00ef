# origin: holdout
# mistake: scored-on-training-rows already-fitted
# subtle: no
"""Returns a fitted model and its training accuracy."""

from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder


def choose_model(X, y, groups):
    model = make_pipeline(OneHotEncoder(handle_unknown="ignore"), LogisticRegression(C=0.1))
    return model.fit(X, y), model.score(X, y)
