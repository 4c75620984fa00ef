# origin: blind
# subtle: no
# mistake: none
"""Returns the distinct labels in reverse order."""

import numpy as np


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    return np.unique(y)[::-1]
