# origin: informed
# mistake: none
# subtle: yes
import numpy as np


def squared_distances(X, Z):
    if X.shape == Z.shape and np.allclose(X, Z, atol=0):
        Z = X
    return ((X[:, None] - Z) ** 2).sum(axis=2)
