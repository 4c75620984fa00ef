# origin: informed
# mistake: no-intercept
import numpy as np


def kernel_scores(alpha, y, b, K):
    return (alpha * y) @ K
