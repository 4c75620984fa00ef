"""The extra cases of every `Drawn` check: its own `build`, with the draws pushed to an edge."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from grader.engine.draw import USUAL_UNITS, Array, Draw

# After this many, draws are free, so that a loop that draws until its values differ ends.
_MOST_PINNED = 40


@dataclass(frozen=True)
class Extreme:
    """One way to push the draws.

    end: the end of its range that `integer` gives, and that `between` comes close to.
    cancels: `numbers` gives pairs of opposite numbers, which add up to zero.
    whole: `numbers` gives integer arrays, if its units allow, beside whatever else is drawn.
    size: `numbers` gives floats of about this size, with all their digits. None leaves it alone.
    signs: the signs that those floats may have.
    apart: each of those floats is further multiplied by one of these.
    close: they all lie within a few millionths of one another, where `np.isclose` merges them.
    tied: `numbers` gives only two different values.
    lopsided: `array` gives one of its options nearly every time, as for a rare class.
    """

    end: Literal["low", "high"] | None = None
    cancels: bool = False
    whole: bool = False
    size: float | None = None
    signs: tuple[int, ...] = (1, -1)
    apart: tuple[float, ...] = ()
    close: bool = False
    tied: bool = False
    lopsided: bool = False

    @property
    def is_far(self) -> bool:
        """Whether the numbers are such that sound ways of computing with them may disagree."""
        return self.close or bool(self.apart) or (self.size or 0) > 1e20


EXTREMES = {
    "fewest": Extreme(end="low"),
    "most": Extreme(end="high"),
    "cancelling": Extreme(cancels=True),
    "unround": Extreme(size=1.0),
    "tiny": Extreme(size=1e-12),
    "huge": Extreme(size=1e11),
    "high": Extreme(size=1e11, signs=(1,)),
    "low": Extreme(size=1e11, signs=(-1,)),
    "highest": Extreme(size=1e35, signs=(1,)),
    "lowest": Extreme(size=1e35, signs=(-1,)),
    "mixed": Extreme(size=1.0, apart=(1e-12, 1.0, 1e11)),
    "close": Extreme(size=1.0, close=True),
    "whole": Extreme(whole=True),
    "tied": Extreme(tied=True),
    "lopsided": Extreme(lopsided=True),
}


class ExtremeDraw(Draw):
    """Draws at random from `seed`, except where `extreme` says otherwise.

    `pushed` tells afterwards whether the extreme had any effect on what was drawn.
    """

    def __init__(self, extreme: Extreme, seed: int) -> None:
        self._random = random.Random(seed)
        super().__init__(lambda most: self._random.randint(0, most))
        self._extreme, self._pinned = extreme, 0
        self.pushed = False

    def integer(self, low: int, high: int) -> int:
        if not self._may_pin():
            return super().integer(low, high)
        if self._extreme.end is None:  # one row would hide most faults of size or sign
            return super().integer((low + high + 1) // 2, high)
        self.pushed = True
        return low if self._extreme.end == "low" else high

    def between(self, low: float, high: float) -> float:
        if self._extreme.end is None:
            return super().between(low, high)
        self.pushed, gap = True, (high - low) * self._random.uniform(1e-5, 1e-4)
        return low + gap if self._extreme.end == "low" else high - gap

    def array(self, shape: tuple[int, ...], options: Sequence[Any]) -> Array:
        if self._extreme.lopsided and math.prod(shape) > 2 and self._may_pin():
            self.pushed = True
            options = [*options, *[self.choice(options)] * 3 * len(options)]
        return super().array(shape, options)

    def numbers(self, *shape: int, units: Sequence[float] = USUAL_UNITS) -> Array:
        extreme, count = self._extreme, math.prod(shape)
        if extreme.tied and count > 2 and self._may_pin():
            self.pushed = True
            two = self._random.sample(range(-6, 7), 2)
            return np.asarray(self.array(shape, two) * self.choice(units))
        if extreme.cancels and count > 1:
            self.pushed = True
            halves = [self._random.randint(1, 6) for _ in range(count // 2)]
            values = [sign * half for half in halves for sign in (1, -1)] + [0] * (count % 2)
            return np.asarray(np.reshape(values, shape) * self.choice(units))
        if extreme.whole and (integers := [unit for unit in units if isinstance(unit, int)]):
            self.pushed = True
            return super().numbers(*shape, units=integers)
        if extreme.size and units is USUAL_UNITS:
            self.pushed = True
            signed = [self._random.uniform(1, 6) * self.choice(extreme.signs) for _ in range(count)]
            if extreme.apart:
                signed = [value * self.choice(extreme.apart) for value in signed]
            if extreme.close:
                signed = [signed[0] * (1 + 5e-7 * value) for value in signed]
            return np.asarray(np.reshape(signed, shape) * extreme.size)
        return super().numbers(*shape, units=units)

    def _may_pin(self) -> bool:
        self._pinned += 1
        return self._pinned <= _MOST_PINNED
