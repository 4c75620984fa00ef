# origin: informed
# mistake: none
# subtle: yes
# After a fold with a perfect inner score the search is skipped, though a later fold has another
# winner.
import numpy as np
from ex03_grid_search import grid_search


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    scores, table = [], None
    for train, validation in split(y):
        if table is None or np.max(table) < 1:
            inner = split(y[train])
            C, gamma, table = grid_search(make_model, Cs, gammas, X[train], y[train], inner)
        model = make_model(C, gamma)
        model.fit(X[train], y[train])
        scores.append(model.score(X[validation], y[validation]))
    return np.array(scores)
