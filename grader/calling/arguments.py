"""Copy the arguments of a call all the way down, and tell afterwards whether they were changed.

A *live* object is one that is no container, array or table, such as a model or a generator.
"""

import copy
import operator
import pickle
import random
import sys
from collections import UserDict, UserList, deque
from collections.abc import Callable
from typing import Any

import numpy as np

_SCALARS = frozenset({bool, int, float, complex, str, bytes, type(None)})
_COPY_THEMSELVES = (np.ndarray, set, bytearray)
_SEQUENCES = (list, tuple, deque, UserList)
_GENERATORS = (np.random.Generator, np.random.RandomState, random.Random)


def is_pandas(value: Any, *kinds: str) -> bool:
    """Whether `value` is of one of these pandas classes. It never imports pandas."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, tuple(getattr(pandas, k, ()) for k in kinds))


def rebuilt(value: Any, change: Callable[[Any], Any]) -> Any:
    """New containers of the same types as in `value`, with `change` applied to all else."""
    if type(value) in _SCALARS or (type(value) is np.ndarray and not value.dtype.hasobject):
        return change(value)  # the commonest, ahead of the slower tests
    if isinstance(value, tuple):
        items = [rebuilt(item, change) for item in value]
        if all(map(operator.is_, items, value)):
            return value
        return tuple.__new__(type(value), items)  # a named tuple's own constructor takes fields
    if type(value) is list:
        return [rebuilt(item, change) for item in value]
    if isinstance(value, list | deque | UserList | dict | UserDict):
        new = copy.copy(value)
        for key, item in value.items() if isinstance(value, dict | UserDict) else enumerate(value):
            new[key] = rebuilt(item, change)
        return new
    if isinstance(value, np.ndarray) and value.dtype == object:
        array = value.copy()
        for index, item in np.ndenumerate(value):
            array[index] = rebuilt(item, change)
        return array
    return change(value)


def copied(value: Any, live: bool = False) -> Any:
    """A deep copy with the same types. Live objects are shared, unless `live` is true."""

    def leaf(item: Any) -> Any:
        if type(item) in _SCALARS:
            return item
        if isinstance(item, _COPY_THEMSELVES):
            return item.copy()
        if is_pandas(item, "DataFrame", "Series"):
            # pandas' own deep copy shares the lists in its cells.
            return pickle.loads(pickle.dumps(item))
        return copy.deepcopy(item) if live else item

    return rebuilt(value, leaf)


def unchanged(old: Any, new: Any, live: bool = False) -> bool:
    """Whether `new`, which began as `copied(old, live)`, still holds what `old` holds.

    A live object may gain attributes, as by fitting or caching, and a generator may be drawn from.
    """
    compared: set[tuple[int, int]] = set()

    def alike(old: Any, new: Any) -> bool:
        if old is new:
            return True
        if type(old) is not type(new):
            return False
        if isinstance(old, np.ndarray):
            if old.shape != new.shape or old.dtype != new.dtype:
                return False
            if old.dtype.kind == "O":
                return all(map(alike, old.flat, new.flat))
            return bool(old.tobytes() == new.tobytes())
        if isinstance(old, _SEQUENCES):
            return len(old) == len(new) and all(map(alike, old, new))
        if type(old) in _SCALARS or isinstance(old, set | frozenset | bytearray | np.generic):
            return bool(old == new or (old != old and new != new))
        if isinstance(old, dict | UserDict):
            # The models in a dict may be replaced by their clones.
            keys = (key for key in old if not _is_model(old[key]))
            return old.keys() == new.keys() and all(alike(old[key], new[key]) for key in keys)
        if is_pandas(old, "DataFrame", "Series"):
            return bool(old.equals(new) and _names(old) == _names(new))
        if type(old).__module__.startswith("pandas") and hasattr(type(old), "equals"):
            return bool(old.equals(new))
        if hasattr(type(old), "toarray"):  # a sparse matrix may reorder its entries when read
            return bool(old.shape == new.shape and not (old != new).nnz)
        if not live:
            return bool(_has_equality(old) and old == new)
        if isinstance(old, _GENERATORS) or (id(old), id(new)) in compared:
            return True
        compared.add((id(old), id(new)))
        before, after = _attributes(old), _attributes(new)
        if not before and _has_equality(old):
            return bool(np.all(old == new) or np.all(old != old))
        kept = (name for name in before if "cache" not in name)
        return all(name in after and alike(before[name], after[name]) for name in kept)

    try:
        return alike(old, new)
    except (ValueError, TypeError):  # something that cannot be compared was put in
        return False


def _has_equality(value: Any) -> bool:
    """Whether its class defines `==`, and does not merely compare identity."""
    return any("__eq__" in vars(kind) for kind in type(value).__mro__[:-1])


def _is_model(value: Any) -> bool:
    return callable(value) or hasattr(type(value), "fit")


def _names(table: Any) -> list[Any]:
    return [list(axis.names) for axis in table.axes] + ([table.name] if table.ndim == 1 else [])


def _attributes(value: Any) -> dict[str, Any]:
    slots = [name for kind in type(value).__mro__ for name in vars(kind).get("__slots__", ())]
    filled = {n: getattr(value, n) for n in slots if not n.startswith("__") and hasattr(value, n)}
    return {**getattr(value, "__dict__", {}), **filled}
