# origin: holdout
"""Adds float steps for each group of equal scores."""

import itertools

import numpy as np


def roc_curve(y_true, scores):
    xs, ys, n_pos = [0], [0], int(np.sum(y_true == 1))
    for _, group in itertools.groupby(
        sorted(zip(scores, y_true), reverse=True), key=lambda p: p[0]
    ):
        hits = [label == 1 for _, label in group]
        xs.append(xs[-1] + (len(hits) - sum(hits)) / (len(scores) - n_pos))
        ys.append(ys[-1] + sum(hits) / n_pos)
    return xs, ys
