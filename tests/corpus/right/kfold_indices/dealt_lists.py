# origin: blind
"""Pure Python: deals shuffled indices like cards, and returns lists of lists."""


def kfold_indices(n, k, rng):
    deck = list(range(n))
    rng.shuffle(deck)
    hands = [[] for _ in range(k)]
    for position, index in enumerate(deck):
        hands[position % k].append(index)
    result = []
    for i in range(k):
        train = []
        for j in range(k):
            if j != i:
                train += hands[j]
        result.append([train, hands[i]])
    return result
