# origin: holdout
"""Each row draws a ticket from its class's stack, which is refilled when empty."""


def stratified_kfold_indices(y, k, rng):
    stacks, folds = {}, [set() for _ in range(k)]
    for row in rng.permutation(len(y)).tolist():
        if not stacks.get(y[row]):
            stacks[y[row]] = rng.permutation(k).tolist()
        folds[stacks[y[row]].pop()].add(row)
    return [[sorted(set(range(len(y))) - f), sorted(f)] for f in folds]
