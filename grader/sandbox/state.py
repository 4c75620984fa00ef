"""Tell whether student code has changed something that outlives its call."""

import _thread
import decimal
import gc
import os
import pkgutil
import sys
import warnings
from collections.abc import Callable, Iterable
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

_ALWAYS = ("builtins", "math", "random", "itertools", "copy", "json", "numpy", "numpy.random")


class GlobalState:
    """A snapshot of the interpreter's settings, and of the named modules, classes and dicts.

    A named function reads a library's own settings.
    """

    def __init__(self, watched: Iterable[str]) -> None:
        things = [pkgutil.resolve_name(name) for name in (*_ALWAYS, *watched)]
        self._readers: list[Callable[[], Any]] = [_settings]
        self._readers += [thing for thing in things if isinstance(thing, FunctionType)]
        self._live = [dict.items(t) if isinstance(t, dict) else vars(t).items() for t in things]
        self.reset()

    def reset(self) -> None:
        self._copies = [dict(items) for items in self._live]
        self._settings = [read() for read in self._readers]

    def changed(self) -> bool:
        try:
            settings = [read() for read in self._readers]
            return settings != self._settings or not all(map(_same, self._copies, self._live))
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
        np.get_printoptions(),
        # Libraries add filters as they are imported, but only these can fail a task.
        [rule for rule in warnings.filters if rule[0] == "error"],
        decimal.getcontext().prec,
        gc.isenabled(),
        os.getcwd(),
        sys.getrecursionlimit(),
        sys.gettrace(),
        sys.getprofile(),
        _thread._count(),
    )
