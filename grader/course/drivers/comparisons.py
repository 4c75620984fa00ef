"""Give the student two stand-in models, and a splitter that may shuffle afresh on every call."""

from typing import Any

import numpy as np
from sklearn import model_selection as splitters

from grader.calling.call import Call
from grader.course.drivers.datasets import Dataset, Params
from grader.course.drivers.models import Recorder, StandIn

RIVALS = Params(1.0), Params(2.0)


class _Rival(StandIn):
    def __repr__(self) -> str:
        """The same for both, as scikit-learn's is where it leaves out a long setting."""
        return "StandIn(...)"


def make_splitter(name: str, k: int, seed: int) -> Any:
    """scikit-learn's splitter of this name, with k splits."""
    rng = np.random.RandomState(seed)
    if name == "LeaveOneOut":
        return splitters.LeaveOneOut()
    if name == "RepeatedKFold":
        return splitters.RepeatedKFold(n_splits=2, n_repeats=k // 2, random_state=rng)
    if name == "ShuffleSplit":  # it leaves some rows out of both sides
        return splitters.ShuffleSplit(k, test_size=0.3, train_size=0.5, random_state=rng)
    return getattr(splitters, name)(k, shuffle=True, random_state=rng)


def compare(call: Call, dataset: Dataset, splitter: str, k: int, seed: int) -> Any:
    recorder = Recorder(dataset, call.seen)
    first, second = (_Rival(recorder, *params) for params in RIVALS)
    return call(first, second, dataset.X, dataset.y, make_splitter(splitter, k, seed))
