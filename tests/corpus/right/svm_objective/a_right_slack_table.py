# origin: blind
"""Sums the positive slacks of a pandas table."""

import numpy as np
import pandas as pd


def svm_objective(w, b, X, y, C):
    table = pd.DataFrame({"label": y, "score": np.dot(X, w) + b})
    slack = 1 - table["label"] * table["score"]
    return np.linalg.norm(w) ** 2 / 2 + C * slack[slack > 0].sum()
