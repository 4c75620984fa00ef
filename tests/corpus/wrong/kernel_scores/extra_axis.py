# origin: informed
# mistake: extra-axis
import numpy as np


def kernel_scores(alpha, y, b, K):
    return (alpha * y)[None] @ K + b
