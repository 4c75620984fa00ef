"""Turn whatever student code returns into data that the wire can carry."""

import datetime
import math
import numbers
from collections import UserDict, UserString
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

import numpy as np

from grader.calling.arguments import is_pandas
from grader.calling.plain_types import Atom, Table, TupleItems, table_of
from grader.calling.protocol import printable
from grader.calling.wire import Opaque, as_key

MAX_ITEMS = 500_000
MAX_DEPTH = 100
_MAX_AXES = 32
# Most items are of these types, and need not pass the slower tests.
_SCALARS: dict[type, type] = {float: float, np.float64: float, np.int64: int, np.bool_: bool}


class EnormousResult(Exception):
    """More than any task returns, such as a generator that never ends."""


def plain(value: Any) -> Any:
    """`value` as numbers, text, None, lists, arrays, dicts, sets and the types of `plain_types`.

    Whatever equals one of these, or iterates as a list, becomes it. The rest becomes an Opaque.
    """
    try:
        return bounded_plain(value)
    except EnormousResult:
        return Opaque("an endless or enormous result")


def bounded_plain(value: Any) -> Any:
    """Like `plain`, but raises EnormousResult past the limits."""
    room = MAX_ITEMS

    def convert(item: Any, depth: int) -> Any:
        nonlocal room
        if room > 0 and depth <= MAX_DEPTH and (builtin := _SCALARS.get(type(item))):
            room -= 1
            return builtin(item)
        if room > 0 and depth <= MAX_DEPTH and type(item) is int and abs(item) < 2**63:
            room -= 1
            return item
        shape = item.shape if isinstance(item, np.ndarray) else ()
        room -= math.prod(filter(None, shape)) if shape else 1
        room -= len(item) // 10 if isinstance(item, str) else 0
        room -= item.bit_length() // 40 if type(item) is int and abs(item) >= 2**63 else 0
        if room < 0 or depth > MAX_DEPTH or len(shape) > _MAX_AXES:
            raise EnormousResult(f"more than {MAX_ITEMS:,} values, or {MAX_DEPTH} levels of them")
        if item is None or type(item) in (bool, float, int, Atom, Opaque):
            return item
        if table_of(item):
            return item
        if isinstance(item, np.ndarray):
            array = np.asarray(item)
            overflows = array.dtype == np.uint64 and (array >= 2**63).any()
            if array.ndim and array.dtype.kind in "biuf" and not overflows:
                return array.astype({"b": bool, "f": float}.get(array.dtype.kind, np.int64))
            if not array.ndim:
                return convert(array[()], depth + 1)
            room += array.size  # they are counted one by one
            return convert(list(array) if array.dtype.kind in "mM" else array.tolist(), depth + 1)
        if type(item) is list and len(item) > 1000 and set(map(type, item)) <= {float, np.float64}:
            return convert(np.array(item), depth)  # far quicker than one by one
        if isinstance(item, tuple | TupleItems):
            return TupleItems((convert(part, depth + 1) for part in item), field_names(item))
        if isinstance(item, list):
            return [convert(part, depth + 1) for part in item]
        if isinstance(item, UserString):
            return convert(item.data, depth)
        if isinstance(item, str):
            return printable(str.__str__(item), len(item))  # str() of an enum is its member's name
        if isinstance(item, Mapping):
            return UserDict({key(name, depth): convert(item[name], depth + 1) for name in item})
        if isinstance(item, set | frozenset):
            return {key(member, depth) for member in item}
        if isinstance(item, np.bool_):
            return bool(item)
        if (atom := as_atom(item)) is not None:
            return atom
        if isinstance(item, numbers.Integral):
            return convert(int(item), depth)
        if isinstance(item, numbers.Real | Decimal):
            return float(item)
        if isinstance(item, numbers.Complex) and item.imag == 0:
            return float(item.real)
        if is_pandas(item, "DataFrame", "Series"):
            return table(item, depth + 1).as_values()
        if hasattr(type(item), "toarray"):  # a sparse matrix
            return convert(item.toarray(), depth + 1)
        if hasattr(type(item), "__array__") and not isinstance(item, np.generic):
            return convert(np.asarray(item), depth + 1)
        if isinstance(item, Iterable) and not isinstance(item, bytes):
            return [convert(part, depth + 1) for part in item]
        return Opaque(f"an object of type {printable(type(item).__name__, 200)}")

    def key(item: Any, depth: int) -> Any:
        converted = convert(item, depth + 1)
        return Opaque("a mapping") if isinstance(converted, UserDict) else as_key(converted)

    def table(item: Any, depth: int) -> Table:
        nonlocal room
        room += sum(map(len, item.axes)) if item.size else 0  # labels take no room from cells
        index, *columns = (labels(axis, depth) for axis in item.axes)
        if columns and item.size and _holds_numbers(*set(item.dtypes)):
            cells = convert(item.to_numpy().T, depth)  # far quicker than column by column
        else:
            series = [column for _, column in item.items()] if columns else [item]
            cells = [convert(_cells(column), depth) for column in series]
        return Table(index, columns[0] if columns else None, cells)

    def labels(axis: Any, depth: int) -> list[Any]:
        if _holds_numbers(axis.dtype) and axis.dtype.kind == "i":
            return list(convert(axis.to_numpy(), depth).tolist())
        return [_or_nan(key(label, depth)) for label in axis]

    return convert(value, 0)


def field_names(value: Any) -> list[str]:
    """The class and the fields of a named tuple. Empty for any other tuple."""
    if isinstance(value, TupleItems):
        return value.names
    fields = getattr(value, "_fields", None)
    if not (isinstance(fields, tuple) and len(fields) == len(value)):
        return []
    return [printable(name, 100) for name in (type(value).__name__, *fields)]


def as_atom(value: Any) -> Atom | float | None:
    """An Atom for a date, time, duration, period or interval, NaN for a missing one, else None."""
    if type(value).__name__ in ("NAType", "NaTType"):
        return math.nan
    if isinstance(value, np.datetime64 | np.timedelta64):
        return _numpy_time(value)
    if isinstance(value, datetime.datetime):
        key = (value.astimezone(datetime.UTC) if value.tzinfo else value).isoformat()
    elif isinstance(value, datetime.date | datetime.time):
        key = value.isoformat()
    elif isinstance(value, datetime.timedelta):
        key = (
            f"{value.days} {value.seconds} {value.microseconds} {getattr(value, 'nanoseconds', 0)}"
        )
    elif is_pandas(value, "Period"):
        key = f"period {value} {value.freqstr}"
    elif is_pandas(value, "Interval"):
        ends = (as_atom(end) or float(end) for end in (value.left, value.right))
        key = f"interval {[getattr(end, 'key', end) for end in ends]} {value.closed}"
    else:
        return None
    return Atom(key, printable(repr(value), 200))


def _numpy_time(value: Any) -> Atom | float:
    """With the key that the equal value of Python or pandas has."""
    if np.isnat(value):
        return math.nan
    whole, rest = value.item(), 0
    if isinstance(whole, int):  # finer than Python's own types
        coarse = value.astype(f"{value.dtype.kind}8[us]")
        whole, rest = coarse.item(), int((value - coarse) / np.timedelta64(1, "ns"))
    atom = as_atom(whole)
    key = atom.key if isinstance(atom, Atom) else str(value)
    if rest:
        key = str(value) if value.dtype.kind == "M" else f"{key.removesuffix('0')}{rest}"
    return Atom(key, repr(value))


def _holds_numbers(dtype: Any, *others: Any) -> bool:
    """Whether these are one dtype only, and that is one of NumPy's for numbers."""
    return not others and isinstance(dtype, np.dtype) and dtype.kind in "biuf"


def _cells(column: Any) -> Any:
    """A column as an array of numbers, or as a list in which whatever is missing is NaN."""
    if _holds_numbers(column.dtype):
        return column.to_numpy()
    pairs = zip(column.astype(object), column.isna(), strict=True)
    return [math.nan if missing else cell for cell, missing in pairs]


def _or_nan(label: Any) -> Any:
    return math.nan if label is None else label
