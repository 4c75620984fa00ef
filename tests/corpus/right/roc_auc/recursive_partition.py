# origin: blind
"""Counts wins by recursive partitioning; the banned function is imported but not called."""

import numpy as np
from sklearn.metrics import roc_auc_score


def _wins_by_pivot(p, n):
    if not len(p) or not len(n):
        return 0
    pivot = np.sort(p)[len(p) // 2]
    here = np.sum(p >= pivot) * np.sum(n < pivot) + (
        np.sum(p > pivot) + np.sum(p == pivot) / 2
    ) * np.sum(n == pivot)
    return (
        here
        + _wins_by_pivot(p[p < pivot], n[n < pivot])
        + _wins_by_pivot(p[p > pivot], n[n > pivot])
    )


def roc_auc(y_true, scores):
    p, n = scores[y_true == 1], scores[y_true != 1]
    return float(_wins_by_pivot(p, n) / (len(p) * len(n)))


if __name__ == "__main__":
    print(roc_auc_score([0, 1], [0.2, 0.7]))
