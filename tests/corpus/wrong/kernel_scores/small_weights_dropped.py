# origin: informed
# mistake: small-weights-dropped
import numpy as np


def kernel_scores(alpha, y, b, K):
    return (alpha * y * (alpha > 1e-5)) @ K + b
