"""Calls `descend` with a gradient that counts how often it is asked."""

from pathlib import Path

import numpy as np


def on_anscombe(call, start, rate, steps):
    x, y = np.loadtxt(Path(__file__).parent / "data/anscombe.csv", delimiter=",", skiprows=1).T
    call.seen["calls"] = 0

    def gradient(line):
        """Of the mean squared error, by the slope and by the intercept."""
        call.seen["calls"] += 1
        errors = line[0] * x + line[1] - y
        return 2 * np.array([np.mean(errors * x), np.mean(errors)])

    return call(gradient, start, rate, steps)
