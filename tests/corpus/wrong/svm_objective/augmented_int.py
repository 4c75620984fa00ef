# origin: informed
# mistake: none
# subtle: yes
# B is appended in the dtype of w and truncated.
import numpy as np


def svm_objective(w, b, X, y, C):
    theta = np.insert(w, 0, b)
    margins = y * (np.c_[np.ones(len(X)), X] @ theta)
    hinge = np.clip(1 - margins, 0, None)
    return float(np.sum(w**2) / 2 + C * hinge.sum())
