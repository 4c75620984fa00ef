# origin: informed
# mistake: weights-left-out
import numpy as np


def kernel_scores(alpha, y, b, K):
    return (y) @ K + b
