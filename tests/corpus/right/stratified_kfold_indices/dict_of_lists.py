# origin: blind
"""Pure Python: one pass over shuffled rows, with a counter per label."""


def stratified_kfold_indices(y, k, rng):
    labels = list(y)
    rows = list(range(len(labels)))
    rng.shuffle(rows)
    seen = {}
    fold_of = {}
    for row in rows:
        count = seen.get(labels[row], 0)
        fold_of[row] = count % k
        seen[labels[row]] = count + 1
    result = []
    for fold in range(k):
        result.append(
            [[r for r in rows if fold_of[r] != fold], [r for r in rows if fold_of[r] == fold]]
        )
    return result
