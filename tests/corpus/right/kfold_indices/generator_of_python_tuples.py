# origin: blind
"""Yields tuples of Python ints, dealt like cards in the order of random keys."""


def kfold_indices(n, k, rng):
    keys = {i: rng.random() for i in range(n)}
    deck = sorted(keys, key=keys.get)
    for f in reversed(range(k)):
        hand = deck[f::k]
        yield tuple(set(deck) - set(hand)), tuple(hand)
