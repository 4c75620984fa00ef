# origin: informed
# mistake: size-limit
import numpy as np


def kernel_scores(alpha, y, b, K):
    return (alpha * y) @ K[:, :1000] + b
