# origin: informed
# mistake: none
# subtle: yes
# B is inserted into an integer w and truncated.
import numpy as np


def support_vector_mask(w, b, X, y, tol):
    margins = y * (np.c_[np.ones(len(X)), X] @ np.insert(w, 0, b))
    return margins <= 1 + tol
