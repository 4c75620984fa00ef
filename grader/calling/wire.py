"""The format of everything a worker sends: JSON, followed by the bytes of its numeric arrays.

A worker runs student code, so decoding trusts nothing and builds only plain data.
"""

import json
import math
import struct
from collections import UserDict
from dataclasses import dataclass
from typing import IO, Any

import numpy as np

from grader.calling.plain_types import Atom, LongInteger, Table, TupleItems, table_of
from grader.safe_text import safe_text

MAX_MESSAGE = 64 * 2**20
MAX_JSON = 16 * 2**20  # parsed, it may take twenty times as much
MAX_HOLLOW = 500_000  # rows of empty arrays, which take no bytes here but do as lists
_LENGTH = struct.Struct("<I")
_LONG = 2**63
_NEVER_TAGGED = frozenset({float, bool, str, type(None), np.ndarray})
_DTYPES = {"b": np.dtype("?"), "i": np.dtype("<i8"), "f": np.dtype("<f8")}


class WireError(Exception):
    """The bytes are not a message."""


@dataclass(frozen=True, repr=False)
class Opaque:
    """Stands for a value that cannot be sent."""

    description: str

    def __repr__(self) -> str:
        return f"<{self.description}>"


def as_key(value: Any) -> Any:
    """Plain data made hashable: sequences become tuples, and sets frozen."""
    if isinstance(value, float) and value != value:
        return math.nan  # one object, so that it is found in a set or a dict
    if isinstance(value, set):
        return frozenset(value)
    return tuple(map(as_key, value)) if isinstance(value, list | np.ndarray) else value


def _keys(labels: Any) -> list[Any]:
    return list(labels if {*map(type, labels)} <= {int, str} else map(as_key, labels))


def encode(message: Any) -> bytes:
    """The bytes of a message. Raises WireError past the limits.

    A UserDict may have any keys, and arrives as a dict.
    """
    arrays = bytearray()

    def store(value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, UserDict):
            return {"$dict": _tagged(list(value.items()))}
        if isinstance(value, set | frozenset):
            return {"$set": _tagged(list(value))}
        if isinstance(value, Opaque):
            return {"$opaque": value.description}
        if isinstance(value, Atom):
            return {"$atom": [value.key, value.text]}
        kind, start = value.dtype.kind, len(arrays)
        arrays.extend(value.astype(_DTYPES[kind], copy=False).tobytes())
        return {"$": [kind, value.shape, start]}

    text = json.dumps(_tagged(message), default=store, separators=(",", ":")).encode()
    if len(text) > MAX_JSON or _LENGTH.size + len(text) + len(arrays) > MAX_MESSAGE:
        raise WireError("the message is past the limit")
    return _LENGTH.pack(len(text)) + text + arrays


def _tagged(value: Any) -> Any:
    """`value` with a record in place of each thing that JSON would write as something else."""
    if type(value) in (int, LongInteger):
        # Python refuses to write a very long integer in decimal.
        return value if abs(value) < _LONG else {"$int": hex(value)}
    if type(value) is dict:
        return {key: _tagged(item) for key, item in value.items()}
    if table := table_of(value):
        return {"$table": _tagged([table.index, table.columns, table.cells])}
    if not isinstance(value, list | tuple):
        return value
    items = [
        item
        if type(item) in _NEVER_TAGGED or (type(item) is int and -_LONG < item < _LONG)
        else _tagged(item)
        for item in value
    ]
    return {"$tuple": items, "names": value.names} if isinstance(value, TupleItems) else items


def decode(payload: bytes) -> Any:
    """The message in these bytes. Raises WireError if they hold none."""
    unread = hollow = 0

    def restore(record: dict[str, Any]) -> Any:
        nonlocal unread, hollow
        if "$dict" in record:
            return {as_key(key): value for key, value in record["$dict"]}
        if "$set" in record:
            return set(map(as_key, record["$set"]))
        if "$opaque" in record:
            return Opaque(str(record["$opaque"]))
        if "$tuple" in record:
            return TupleItems(record["$tuple"], [safe_text(str(n)) for n in record["names"]])
        if "$int" in record:
            number = int(record["$int"], 16)
            return LongInteger(number) if number.bit_length() > 1024 else number
        if "$atom" in record:
            key, text = record["$atom"]
            return Atom(str(key), safe_text(str(text)))
        if "$table" in record:
            index, columns, cells = record["$table"]
            cells = cells if isinstance(cells, np.ndarray) else list(cells)
            columns = None if columns is None else _keys(columns)
            return Table(_keys(index), columns, cells).as_values()
        if "$" not in record:
            return record
        kind, shape, start = record["$"]
        # Arrays follow one another, so a small message cannot stand for a huge one.
        sound = len(shape) <= 32 and all(type(n) is int and 0 <= n <= MAX_MESSAGE for n in shape)
        if start != unread or not sound:
            raise ValueError("an array is out of place")
        if 0 in shape and (hollow := hollow + math.prod(filter(None, shape))) > MAX_HOLLOW:
            raise ValueError("an empty array has too many rows")
        array = np.frombuffer(arrays, _DTYPES[kind], math.prod(shape), start).reshape(shape)
        unread += array.nbytes
        return array

    try:
        (length,) = _LENGTH.unpack_from(payload)
        if length > MAX_JSON:
            raise ValueError("the text is past the limit")
        end = _LENGTH.size + length
        arrays = payload[end:]
        return json.loads(payload[_LENGTH.size : end], object_hook=restore)
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError, struct.error) as error:
        raise WireError(str(error)) from None


def write_frame(stream: IO[bytes], payload: bytes) -> None:
    stream.write(_LENGTH.pack(len(payload)) + payload)
    stream.flush()


def read_frame(stream: IO[bytes]) -> bytes:
    header = stream.read(_LENGTH.size)
    if len(header) < _LENGTH.size:
        raise EOFError
    (length,) = _LENGTH.unpack(header)
    if length > MAX_MESSAGE:
        raise WireError(f"a message of {length} bytes is past the limit")
    payload = stream.read(length)
    if len(payload) < length:
        raise EOFError
    return payload
