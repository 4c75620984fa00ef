# origin: holdout
# mistake: assumes-zero-one
# subtle: yes
"""Sums the labels as if they were 0/1."""

import pandas as pd


def average_precision(y_true, scores):
    frame = pd.DataFrame({"score": scores, "hit": y_true})
    table = frame.groupby("score")["hit"].agg(["sum", "count"]).iloc[::-1]
    precision = table["sum"].cumsum() / table["count"].cumsum()
    return float((precision * table["sum"]).sum() / table["sum"].sum())
