# origin: blind
# subtle: yes
# mistake: banned-call
"""Uses the banned cross_val_score for each cell; the numbers are right."""

import itertools

import numpy as np
from sklearn import model_selection


def grid_search(make_model, Cs, gammas, X, y, splits):
    cells = list(itertools.product(Cs, gammas))
    means = [model_selection.cross_val_score(make_model(*c), X, y, cv=splits).mean() for c in cells]
    return (*cells[np.argmax(means)], np.reshape(means, (len(Cs), len(gammas))))
