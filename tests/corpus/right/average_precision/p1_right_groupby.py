# origin: holdout
"""Groups tied scores with pandas."""

import pandas as pd


def average_precision(y_true, scores):
    frame = pd.DataFrame({"score": scores, "hit": y_true == 1})
    table = frame.groupby("score")["hit"].agg(["sum", "count"]).iloc[::-1]
    precision = table["sum"].cumsum() / table["count"].cumsum()
    return float((precision * table["sum"]).sum() / table["sum"].sum())
