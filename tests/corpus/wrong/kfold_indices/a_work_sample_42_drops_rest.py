# origin: blind
# subtle: no
# mistake: leftovers-dropped fixed-seed
"""Two faults: shuffles with the fixed seed 42, and never validates the n % k leftover rows."""

import pandas as pd


def kfold_indices(n, k, rng):
    table = pd.DataFrame({"row": range(n)}).sample(frac=1, random_state=42)
    size = n // k
    splits = []
    for i in range(k):
        part = table.iloc[i * size : (i + 1) * size]
        splits.append((table.drop(part.index)["row"].values, part["row"].values))
    return splits
