# origin: blind
"""Builds a DataFrame with one column for each row of Z."""

import numpy as np
import pandas as pd


def rbf_kernel(X, Z, gamma):
    samples = pd.DataFrame(X.astype(float))
    distances = {j: samples.sub(z).pow(2).sum(axis=1) for j, z in enumerate(Z)}
    return np.exp(-gamma * pd.DataFrame(distances))
