"""Read or change the numbers in a value, however they are nested in containers and tables."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.calling.arguments import copied, is_pandas, rebuilt

Floats = NDArray[np.float64]


def numbers_in(value: Any, kinds: str = "iuf") -> Floats:
    """All the numbers of these NumPy kinds in `value`, as one flat array of floats."""
    single: list[float] = []
    arrays: list[Any] = []

    def note(item: Any) -> Any:
        if isinstance(item, int | float):
            single.append(float(item))
        else:
            arrays.append(np.ravel(_as_floats(item)))
        return item

    _with_numbers_changed(value, kinds, note)
    return np.concatenate([single, *arrays], dtype=float)


def with_floats_scaled(value: Any, factors: Callable[[Floats], Floats]) -> Any:
    """A copy of `value` in which each float, or array of floats, is multiplied by its `factors`."""

    def scale(item: Any) -> Any:
        by = factors(_as_floats(item))
        return item * (by if np.ndim(by) else float(by))

    return _with_numbers_changed(copied(value, live=True), "f", scale)


def _with_numbers_changed(value: Any, kinds: str, change: Callable[[Any], Any]) -> Any:
    """`value` rebuilt, with `change` of each number, array and table column of these kinds."""

    def visit(item: Any) -> Any:
        if is_pandas(item, "DataFrame"):
            item = item.copy(deep=False)
            for position in range(item.shape[1]):
                item.isetitem(position, visit(item.iloc[:, position]))
        elif isinstance(item, set | frozenset):
            return type(item)(rebuilt(list(item), visit))
        return change(item) if _kind(item) in kinds else item

    return rebuilt(value, visit)


def _kind(item: Any) -> str:
    """NumPy's letter for the kind of a number, an array or a series, and "O" for anything else."""
    if isinstance(item, float):
        return "f"
    if isinstance(item, int):
        return "i" if item.bit_length() < 1000 else "O"  # a larger one is past any float
    if isinstance(item, np.ndarray | np.generic) or is_pandas(item, "Series"):
        return str(item.dtype.kind)
    return "O"


def _as_floats(item: Any) -> Floats:
    if is_pandas(item, "Series"):
        item = item.to_numpy(float, na_value=np.nan)
    return np.asarray(item, float)
