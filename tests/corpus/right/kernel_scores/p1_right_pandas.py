# origin: holdout
"""Weights the rows of a data frame."""

import pandas as pd


def kernel_scores(alpha, y, b, K):
    return pd.DataFrame(K).mul(alpha * y, axis=0).sum(axis=0).to_numpy() + b
