"""The capstone's data: simulated DNA sequences that come in families of near copies."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

MOTIF_LETTERS = 14
FAVOURED = 0.75  # how often an ancestor has one of its class's two letters, at a motif place
MUTATED = 0.1  # the share of a relative's letters that are drawn afresh
# The two letters of one class, then those of the other. No threshold on the codes parts them.
PAIRINGS = np.array([[1, 4, 2, 3], [2, 3, 1, 4], [1, 3, 2, 4], [2, 4, 1, 3]])


class Families(NamedTuple):
    X: NDArray[np.int64]
    y: NDArray[np.int64]
    groups: NDArray[np.int64]


def load_families(
    seed: int = 0, families: int = 400, letters: int = 60, *, noise: bool = False, batch: int = 0
) -> Families:
    """Sequences with A, G, C and T coded 1 to 4, their labels (-1 or +1), and their families.

    Each seed is another study, in which other places and letters carry the label. Another `batch`
    is new families of the same study. With `noise`, the letters say nothing about the label.
    """
    study = np.random.default_rng(seed)
    places = study.choice(letters, MOTIF_LETTERS, replace=False)
    pairings = PAIRINGS[study.permutation(MOTIF_LETTERS) % len(PAIRINGS)]

    rng = np.random.default_rng([seed, batch + 1])
    labels = rng.permutation(np.resize([-1, 1], families))
    ancestors = rng.integers(1, 5, (families, letters))
    if not noise:
        shape = families, MOTIF_LETTERS
        second_pair = (rng.random(shape) < FAVOURED) == (labels[:, None] == 1)
        choice = 2 * second_pair + rng.integers(2, size=shape)
        ancestors[:, places] = pairings[np.arange(MOTIF_LETTERS), choice]

    groups = rng.permutation(np.repeat(np.arange(families), rng.integers(2, 5, families)))
    X = ancestors[groups]
    X = np.where(rng.random(X.shape) < MUTATED, rng.integers(1, 5, X.shape), X)
    return Families(X, labels[groups], groups)
