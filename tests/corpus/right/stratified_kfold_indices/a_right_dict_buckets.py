# origin: blind
"""Buckets the rows by class, and deals each shuffled bucket over the folds in random order."""


def stratified_kfold_indices(y, k, rng):
    buckets = {}
    for row, label in enumerate(y):
        buckets.setdefault(label, []).append(row)
    folds = [[] for _ in range(k)]
    for rows in buckets.values():
        rng.shuffle(rows)
        seats = rng.permutation(k)
        for position, row in enumerate(rows):
            folds[seats[position % k]].append(row)
    splits = []
    for fold in folds:
        splits.append([sorted(set(range(len(y))) - set(fold)), fold])
    return splits
