# origin: blind
"""Ranks random keys with pandas and returns pairs of pandas Index objects."""

import pandas as pd


def kfold_indices(n, k, rng):
    table = pd.DataFrame({"key": rng.random(n)})
    table["fold"] = table["key"].rank(method="first").astype(int) % k
    return [(table.index[table["fold"] != f], table.index[table["fold"] == f]) for f in range(k)]
