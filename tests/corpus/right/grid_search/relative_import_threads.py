# origin: blind
"""Runs the earlier cross_val_scores, imported with a dot, in threads."""

import itertools
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from .ex02_cross_validation import cross_val_scores


def grid_search(make_model, Cs, gammas, X, y, splits):
    cells = list(itertools.product(Cs, gammas))
    with ThreadPoolExecutor(2) as pool:
        means = list(
            pool.map(lambda cell: np.mean(cross_val_scores(make_model(*cell), X, y, splits)), cells)
        )
    return (*cells[np.argmax(means)], np.reshape(means, (len(Cs), len(gammas))))
