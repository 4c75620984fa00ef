# origin: informed
# mistake: label-left-out
import numpy as np


def kernel_scores(alpha, y, b, K):
    return (alpha) @ K + b
