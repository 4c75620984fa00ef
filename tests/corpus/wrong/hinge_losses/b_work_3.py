# origin: holdout
# subtle: no
# mistake: max-for-maximum
"""Uses np.max where np.maximum is needed, which raises."""

import numpy as np
import pandas as pd


def hinge_losses(w, b, X, y):
    scores = pd.DataFrame(X).dot(w) + b
    return np.max(0, 1 - scores * y)
