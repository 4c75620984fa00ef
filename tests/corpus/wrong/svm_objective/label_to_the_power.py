# origin: informed
# subtle: no
# mistake: none
"""Raises the label to the power of the score."""

import pandas as pd


def svm_objective(w, b, X, y, C):
    slack = pd.Series(1 - y ** (X @ w + b)).clip(lower=0)
    return w @ w / 2 + C * slack.sum()
