# origin: informed
# mistake: intercept-inside-sum
import numpy as np


def kernel_scores(alpha, y, b, K):
    return (alpha * y) @ (K + b)
