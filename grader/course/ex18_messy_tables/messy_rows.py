"""What both tasks share: tables with holes, and the features that they should become."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.scheme import Array, Draw

HOLE: Any = np.nan
Columns = dict[str, list[Any]]  # the driver makes a DataFrame of them


def draw_columns(draw: Draw, n: int, whole: int) -> Columns:
    """Up to two columns of numbers and two of words. The first `whole` rows have no hole."""
    columns: Columns = {}
    for name in draw.choice([["age", "ward"], ["ward", "dose", "sex", "age"], ["age"], ["sex"]]):
        values: list[Any] = [1, 2.5, 9, -4, 0] if name in ("age", "dose") else ["a", "b", "c"]
        columns[name] = [draw.choice(values + [HOLE] * (row >= whole)) for row in range(n)]
    return columns


def features(
    table: Columns,
    numeric: list[str],
    categorical: list[str],
    fitted: Any,
    *,
    filler: Callable[[Array], float] = np.nanmedian,
    scaled: bool = True,
    hole_is_category: bool = True,
    leaks: tuple[str, ...] = (),
) -> Array:
    """The features of every row. Steps learn from the rows `fitted`, or from all if in `leaks`."""
    rows = {step: slice(None) if step in leaks else fitted for step in ("fill", "scale", "code")}
    columns = []
    for name in numeric:
        values = np.array(table[name], float)
        values = np.where(np.isnan(values), filler(values[rows["fill"]]), values)
        known = values[rows["scale"]]
        spread = known.std() if np.ptp(known) else 1
        columns.append((values - known.mean()) / spread if scaled else values)
    for name in categorical:
        words = np.array([word if isinstance(word, str) else "" for word in table[name]])
        if not hole_is_category:
            present = [word for word in words[fitted] if word]
            words[words == ""] = max(sorted({*present}), key=present.count)
        columns += [words == word for word in np.unique(words[rows["code"]])]
    return np.column_stack(columns).astype(float)
