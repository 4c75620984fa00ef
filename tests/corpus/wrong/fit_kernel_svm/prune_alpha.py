# origin: informed
# mistake: balance-not-kept
# subtle: yes
# With C = 0.01 and an RBF kernel, zeroing weights under 1e-4 breaks alpha.y = 0.
import numpy as np


def fit_kernel_svm(K, y, C):
    n = len(y)
    low, high = np.minimum(0, C * y), np.maximum(0, C * y)
    beta, slope, diagonal = np.zeros(n), y.astype(float), np.diag(K)
    for _ in range(100000):
        i = np.argmax(np.where(beta < high - 1e-12, slope, -np.inf))
        gain = np.where(beta > low + 1e-12, slope[i] - slope, 0)
        if gain.max() < 1e-4:
            break
        curve = np.maximum(diagonal[i] + diagonal - 2 * K[i], 1e-12)
        j = np.argmax(np.maximum(gain, 0) ** 2 / curve)
        step = min(gain[j] / curve[j], high[i] - beta[i], beta[j] - low[j])
        beta[i] += step
        beta[j] -= step
        slope -= step * (K[i] - K[j])
    f = K @ beta
    b = min(y - f, key=lambda c: np.maximum(0, 1 - y * (f + c)).sum())
    beta[np.abs(beta) < 1e-4] = 0
    return np.abs(beta), float(b)
