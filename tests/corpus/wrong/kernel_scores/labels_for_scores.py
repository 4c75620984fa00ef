# origin: informed
# mistake: labels-for-scores
import numpy as np


def kernel_scores(alpha, y, b, K):
    return np.sign((alpha * y) @ K + b)
