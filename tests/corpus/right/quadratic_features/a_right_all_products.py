# origin: blind
"""Builds a DataFrame of all ordered products of the columns and a constant."""

import pandas as pd


def quadratic_features(X):
    table = pd.DataFrame(X.astype(float)).add_prefix("x").assign(one=1.0)
    return pd.DataFrame({f"{a}*{b}": table[a] * table[b] for a in table for b in table})
