"""Read a student's result strictly, compare it, and say how it differs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.engine.rubric import Severity
from grader.engine.show import describe, show

TOLERANCE = 1e-6


class Wrong(Exception):
    """A judge's complaint. The student reads `message`.

    `flaw` is a word of your choice for what is wrong, which symptoms find in `run.flaw`.
    `keeps` caps the mark whether or not a mistake is named, as for a leak.
    """

    def __init__(
        self,
        message: str,
        flaw: str = "value",
        picture: dict[str, Any] | None = None,
        *,
        keeps: Severity | None = None,
        about: str = "",
    ) -> None:
        super().__init__(message)
        self.flaw = self.about = about or flaw  # `about` is the released name
        self.picture, self.keeps = picture, keeps
        self.got: Any = None
        self.gap = 0.0  # the largest difference from the expected numbers, where there are some


class Unanswered(Wrong):
    """The complaint about a question that is left blank, which counts as not done yet."""


def require(holds: object, message: str, flaw: str = "value", **options: Any) -> None:
    """Raise Wrong unless `holds` is true."""
    if not holds:
        raise Wrong(message, flaw, **options)


def as_numbers(value: Any) -> NDArray[Any] | None:
    """`value` as a numeric array, or None if it is anything else."""
    try:
        array = np.asarray(value)
    except (ValueError, TypeError, OverflowError):
        return None
    return array if array.dtype.kind in "biuf" else None


def numbers(
    value: Any, shape: tuple[int | None, ...] = (), what: str = "The result"
) -> NDArray[np.float64]:
    """`value` as floats of this shape, in which None is any length."""
    array = as_numbers(value)
    if (
        array is not None
        and array.ndim == len(shape)
        and all(size in (None, actual) for size, actual in zip(shape, array.shape, strict=True))
    ):
        return array.astype(float)
    wanted = f"an array of shape {shape}".replace("None", "any") if shape else "a single number"
    if len(shape) == 1:
        wanted = f"a flat array of {shape[0] or 'some'} number{'s' * (shape[0] != 1)}"
    flaw = "type" if array is None else "shape"
    raise Wrong(f"{what} should be {wanted}, but it is {describe(value)}.", flaw)


def parts(value: Any, *names: str, what: str = "The result") -> list[Any]:
    """The items of a result that has one for each name."""
    if isinstance(value, list | np.ndarray) and len(value) == len(names):
        return list(value)
    raise Wrong(f"{what} should be ({', '.join(names)}), but it is {describe(value)}.", "parts")


def close(got: Any, expected: Any) -> NDArray[np.bool_]:
    """Entry by entry, whether the numbers agree to TOLERANCE, which is relative above 1."""
    with np.errstate(all="ignore"):
        near = abs(got - expected) <= TOLERANCE * np.maximum(abs(expected), 1)
        return np.asarray((near & np.isfinite(expected)) | (got == expected))


def same(got: Any, expected: Any) -> bool:
    """Equal to the tolerance, in any mix of arrays, lists and text. NaN equals NaN."""
    a, b = as_numbers(got), as_numbers(expected)
    if a is not None and b is not None:
        if a.shape != b.shape:
            return False
        return bool((a == b).all() or (close(a * 1.0, b * 1.0) | ((a != a) & (b != b))).all())
    if isinstance(got, list | tuple) and isinstance(expected, list | tuple):
        return len(got) == len(expected) and all(map(same, got, expected))
    return type(got) is type(expected) and a is None and b is None and bool(got == expected)


def expect(value: Any, expected: Any, what: str = "The result") -> None:
    """Complain, with the first entry that differs, unless `value` is the expected numbers."""
    wanted = np.asarray(expected)
    got = numbers(value, wanted.shape, what)
    agrees = got == wanted
    if agrees.all() or (agrees := close(got, wanted)).all():
        return
    message = f"{what} is {show(got)}, but should be {show(wanted)}." if wanted.size <= 8 else ""
    index = tuple(int(i) for i in np.argwhere(~agrees)[0])
    complaint = Wrong(
        message
        or f"{what} differs in {(~agrees).sum()} of {wanted.size} entries. "
        f"Entry {list(index)} is {show(got[index])}, but should be {show(wanted[index])}."
    )
    with np.errstate(all="ignore"):
        complaint.got, complaint.gap = got, float(abs(got - wanted).max())
    raise complaint
