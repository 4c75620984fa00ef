# origin: blind
"""Puts each sample in the fold with the fewest of its class, then the fewest overall."""

from collections import Counter


def stratified_kfold_indices(y, k, rng):
    folds = [[] for _ in range(k)]
    counts = Counter()
    for row in rng.permutation(len(y)).tolist():
        label = y[row]
        best = min((counts[label, f], len(folds[f]), rng.random(), f) for f in range(k))[-1]
        counts[label, best] += 1
        folds[best].append(row)
    everything = set(range(len(y)))
    return [(tuple(everything - set(fold)), tuple(fold)) for fold in sorted(folds, key=min)]
