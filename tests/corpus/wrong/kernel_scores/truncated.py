# origin: informed
# mistake: truncated
import numpy as np


def kernel_scores(alpha, y, b, K):
    return ((alpha * y) @ K + b).astype(int)
