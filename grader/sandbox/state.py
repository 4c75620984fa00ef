"""Tell whether student code has changed something that outlives its call."""

import decimal
import gc
import os
import pkgutil
import sys
import threading
import warnings
from collections.abc import Iterable
from types import ModuleType
from typing import Any

import numpy as np

_ALWAYS = ("builtins", "math", "random", "itertools", "copy", "json", "numpy", "numpy.random")


class GlobalState:
    """A snapshot of the interpreter's settings, and of the named modules, classes and dicts."""

    def __init__(self, watched: Iterable[str]) -> None:
        things = [pkgutil.resolve_name(name) for name in (*_ALWAYS, *watched)]
        self._live = [dict.items(t) if isinstance(t, dict) else vars(t).items() for t in things]
        self.reset()

    def reset(self) -> None:
        self._copies = [dict(items) for items in self._live]
        self._settings = _settings()

    def changed(self) -> bool:
        try:
            return self._settings != _settings() or not all(map(_same, self._copies, self._live))
        except Exception:
            return True


def _same(copy: dict[str, Any], live: Any) -> bool:
    if not copy.items() <= live:
        return False
    # A library adds a submodule or a cache of its own when it is first used.
    return len(copy) == len(live) or all(
        name in copy or name.startswith("_") or isinstance(value, ModuleType)
        for name, value in live
    )


def _settings() -> tuple[Any, ...]:
    return (
        np.geterr(),
        list(warnings.filters),
        decimal.getcontext().prec,
        gc.isenabled(),
        os.getcwd(),
        sys.getrecursionlimit(),
        sys.gettrace(),
        sys.getprofile(),
        threading.active_count(),
    )
