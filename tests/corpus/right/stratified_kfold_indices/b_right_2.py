# origin: holdout
"""Shuffles a frame and numbers the rows within each class."""

import pandas as pd


def stratified_kfold_indices(y, k, rng):
    frame = pd.DataFrame({"label": y}).sample(frac=1, random_state=rng)
    fold = frame.groupby("label").cumcount() % k
    rows = frame.index.to_numpy()
    return tuple((rows[fold != i], rows[fold == i]) for i in range(k))
