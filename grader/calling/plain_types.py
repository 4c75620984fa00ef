"""Plain data that remembers what it was: a tuple, a date, a huge integer or a table.

A judge can read a tuple as a list and a table as an array. Feedback shows each as it was.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray


class TupleItems(list[Any]):
    """The items of a tuple. `names` holds the class and the fields of a named one."""

    def __init__(self, items: Iterable[Any] = (), names: Sequence[str] = ()) -> None:
        super().__init__(items)
        self.names = list(names)


class LongInteger(int):
    """An integer too large for a float. It prints in short, as Python may refuse to print it."""

    def __repr__(self) -> str:
        digits = int(math.log10(abs(self))) + 1
        return f"<an integer of about {digits} digits, ending in {abs(self) % 10**12:012}>"


@dataclass(frozen=True, repr=False)
class Atom:
    """A date, a duration or the like. Equal ones have the same `key`, and `text` is its repr."""

    key: str
    text: str = field(compare=False)

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True, eq=False)
class Table:
    """A DataFrame, or a Series if `columns` is None. `cells` has an array or list per column.

    Where all columns hold one type of number, `cells` may be one array with a row for each column.
    """

    index: list[Any]
    columns: list[Any] | None
    cells: list[Any] | NDArray[Any]

    def __post_init__(self) -> None:
        width = 1 if self.columns is None else len(self.columns)
        if isinstance(self.cells, np.ndarray):
            fits = self.cells.shape == (width, len(self.index))
        else:
            fits = [*map(len, self.cells)] == [len(self.index)] * width
        if not fits:
            raise ValueError("a table's labels do not fit its cells")

    @property
    def kind(self) -> str:
        return "Series" if self.columns is None else "DataFrame"

    def as_values(self) -> Any:
        """The cells as an array if all are numbers, or else as rows. `table_of` undoes it."""
        values: _NumberCells | _MixedCells
        is_series = self.columns is None
        if isinstance(self.cells, np.ndarray):
            values = (self.cells[0] if is_series else self.cells.T).view(_NumberCells)
        elif self.cells and all(isinstance(one, np.ndarray) for one in self.cells):
            values = (self.cells[0] if is_series else np.stack(self.cells, 1)).view(_NumberCells)
        else:
            lists = [one.tolist() if isinstance(one, np.ndarray) else one for one in self.cells]
            values = _MixedCells(lists[0] if is_series else map(list, zip(*lists, strict=True)))
        values.table = self
        return values


class _NumberCells(np.ndarray[Any, Any]):
    table: Table | None = None  # an array that is computed from this one has no labels

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return np.asarray(array)[()] if array.ndim == 0 else np.asarray(array)


class _MixedCells(list[Any]):
    table: Table | None = None


def table_of(value: Any) -> Table | None:
    """The labelled table that these plain values came from, if they came from one."""
    return value.table if isinstance(value, _NumberCells | _MixedCells) else None
