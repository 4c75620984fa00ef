"""Deal groups into folds with one seed after another."""

from typing import Any

import numpy as np

from grader.course.drivers.datasets import Array
from grader.sandbox.call import Call


def deal_with_seeds(call: Call, groups: Array, k: int, seeds: int) -> Any:
    """The deal of seed 0. `seen` gets those of the other seeds, and that of seed 0 again."""
    deals = [call(groups, k, np.random.default_rng(seed)) for seed in (*range(seeds), 0)]
    call.seen.update(others=deals[1:-1], again=deals[-1])
    return deals[0]
