# origin: informed
# mistake: swapped-results
import numpy as np


def fit_kernel_svm(K, y, C):
    votes = np.zeros(len(y))
    low, high = np.minimum(0, C * y), np.maximum(0, C * y)
    for _ in range(6000):
        slope = y - K @ votes
        i = np.argmax(np.where(votes < high, slope, -np.inf))
        j = np.argmin(np.where(votes > low, slope, np.inf))
        if slope[i] - slope[j] < 1e-3:
            break
        curve = max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-3)
        step = min((slope[i] - slope[j]) / curve, high[i] - votes[i], votes[j] - low[j])
        votes[i] += step
        votes[j] -= step
    b = min(slope, key=lambda b: np.maximum(0, y * (slope - b)).sum())
    return b, votes * y
