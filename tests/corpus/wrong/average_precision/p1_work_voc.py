# origin: holdout
# mistake: interpolated
# subtle: yes
"""Interpolates by the best later precision."""

import pandas as pd


def average_precision(y_true, scores):
    frame = pd.DataFrame({"score": scores, "hit": y_true == 1})
    table = frame.groupby("score")["hit"].agg(["sum", "count"]).iloc[::-1]
    precision = table["sum"].cumsum() / table["count"].cumsum()
    precision = precision.iloc[::-1].cummax().iloc[::-1]
    return float((precision * table["sum"]).sum() / table["sum"].sum())
