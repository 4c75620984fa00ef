# origin: informed
# mistake: summed-along-rows
import numpy as np


def kernel_scores(alpha, y, b, K):
    return np.sum((alpha * y)[:, None] * K, axis=1) + b
