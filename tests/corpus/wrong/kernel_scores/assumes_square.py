# origin: informed
# mistake: assumes-square
import numpy as np


def kernel_scores(alpha, y, b, K):
    return [(alpha * y) @ K[:, j] + b for j in range(len(y))]
