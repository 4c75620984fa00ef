# origin: informed
import numpy as np


def kernel_scores(alpha, y, b, K):
    return (alpha * y) @ K + b
