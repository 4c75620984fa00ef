# origin: blind
"""Shuffles a data frame and deals each class by its running count."""

import pandas as pd


def stratified_kfold_indices(y, k, rng):
    frame = pd.DataFrame({"label": y}).sample(frac=1, random_state=rng)
    frame["fold"] = frame.groupby("label").cumcount() % k
    return [
        (frame.index[frame.fold != f].tolist(), frame.index[frame.fold == f].tolist())
        for f in range(k)
    ]
