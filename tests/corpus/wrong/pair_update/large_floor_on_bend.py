# origin: informed
# mistake: none
# subtle: yes
import numpy as np


def pair_update(alpha, y, K, C, i, j):
    v = alpha * y
    g = y - K @ v
    t = (g[i] - g[j]) / max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-8)
    t = np.clip(t, min(0, C * y[i]) - v[i], max(0, C * y[i]) - v[i])
    t = np.clip(t, v[j] - max(0, C * y[j]), v[j] - min(0, C * y[j]))
    v[i], v[j] = v[i] + t, v[j] - t
    return list(abs(v))
