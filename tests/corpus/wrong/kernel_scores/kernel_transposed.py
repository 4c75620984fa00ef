# origin: informed
# mistake: kernel-transposed
import numpy as np


def kernel_scores(alpha, y, b, K):
    return K @ (alpha * y) + b
