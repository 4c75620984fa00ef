# origin: informed
# mistake: mean-for-sum
import numpy as np


def kernel_scores(alpha, y, b, K):
    return (alpha * y) @ K / len(y) + b
