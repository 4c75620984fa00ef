# origin: blind
"""Shuffles a table, numbers the rows within each class and yields folds by that number."""

import pandas as pd


def stratified_kfold_indices(y, k, rng):
    table = pd.DataFrame({"label": y}).sample(frac=1, random_state=rng)
    fold = table.groupby("label").cumcount() % k
    for f in range(k):
        yield fold[fold != f].index.to_numpy(), fold[fold == f].index.to_numpy()
