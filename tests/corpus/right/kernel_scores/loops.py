# origin: informed
import numpy as np


def kernel_scores(alpha, y, b, K):
    return [sum(alpha[i] * y[i] * k for i, k in enumerate(column)) + b for column in K.T]
