# origin: blind
"""Uses a DataFrame product and returns a clipped Series."""

import pandas as pd


def hinge_losses(w, b, X, y):
    scores = pd.DataFrame(X).dot(w) + b
    return (1 - scores * y).clip(lower=0)
