# origin: blind
"""Draws rows one by one from a pile, deals them round and yields plain lists."""


def kfold_indices(n, k, rng):
    pile = list(range(n))
    hands = [[] for _ in range(k)]
    turn = 0
    while pile:
        hands[turn % k].append(pile.pop(int(rng.integers(len(pile)))))
        turn += 1
    for hand in hands:
        yield [row for row in range(n) if row not in hand], hand
