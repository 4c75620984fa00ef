"""The lessons' SVM, whose accuracies are kept from one run to the next."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np

from grader.course.data import digest_arrays
from grader.course.drivers import svm
from grader.files import write_atomically

FORMAT = 1
_accuracies: dict[str, float] = {}


class QuickSVM(svm.QuickSVM):
    """Remembers its accuracies, and so need not solve the same problem twice."""

    def score(self, X: Any, y: Any) -> float:
        arrays = self.train_.array(), self.labels_, np.asarray(X), np.asarray(y)
        key = f"{self.settings_} {digest_arrays(arrays)[:24]}"
        if key not in _accuracies:
            _accuracies[key] = float(np.mean(self.predict(X) == y))
        return _accuracies[key]


@contextmanager
def accuracies_kept_in(folder: Path | None) -> Iterator[None]:
    """Carry QuickSVM's accuracies from one run to the next. Losing them costs only time."""
    if folder is None:
        yield
        return
    path = folder / f"lesson-accuracies-{FORMAT}.json"
    with suppress(OSError, ValueError, TypeError, AttributeError):
        _accuracies.update({k: float(v) for k, v in json.loads(path.read_bytes()).items()})
    try:
        yield
    finally:
        with suppress(OSError):
            write_atomically(path, json.dumps(_accuracies))


def linear_svm(C: float, gamma: float) -> QuickSVM:
    """A `make_model` for grids in which only C matters."""
    return QuickSVM(C)
