"""Decide how far a right answer may be from the expected number, given the inputs of its case.

Numbers agree to TOLERANCE, relatively. That cannot serve for a sum that cancels, so there is an
absolute allowance too. It is sized by calling the definition on slightly different inputs.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np

from grader.engine.nested_numbers import Floats, numbers_in, with_floats_scaled

TOLERANCE = 1e-6
_SMALL = 1e-3  # a result that can be larger than this has all of TOLERANCE as its allowance
_EVERYDAY = 1e-5  # inputs between this and its inverse count as near 1
_LAST_DIGITS = 1e-14  # what is lost where a small term is added to 1
# The shares by which the inputs are moved.
_FAR, _NEAR, _NEAREST = 0.5, 1e-10, 1e-12
_TRIES = 4
_MOST_SHAKEN = 500  # entries of an ordinary result whose shaken results are worth storing

# Picks the numbers that are being compared out of a whole result.
Part = Callable[[Any], Any]


class Rounding:
    """The allowance for one case. `definition` computes the expected result, if it is known.

    `results` are those of `shaken_results`, where they were computed before.
    """

    def __init__(
        self,
        arguments: Mapping[str, Any],
        definition: Callable[..., Any] | None = None,
        results: Mapping[float, list[Any]] | None = None,
    ) -> None:
        self.arguments, self.definition = list(arguments.values()), definition
        self._results: dict[float, list[Any]] = dict(results or {})

    def shaken_results(self, expected: Any) -> dict[float, list[Any]]:
        """All that `allowance` asks of the definition. Empty where TOLERANCE serves as well."""
        sizes = abs(numbers_in(expected))
        if not sizes.size or (self._is_everyday and not ((sizes > 0) & (sizes < _SMALL)).any()):
            return {}
        if self._is_everyday and sizes.size > _MOST_SHAKEN:
            return {}
        return {share: self._results_at(share) for share in (_FAR, _NEAR, _NEAREST)}

    def allowance(self, expected: Floats, gaps: Floats, part: Part) -> Floats | float:
        """The absolute error that each entry may have. `gaps` are the errors that are in doubt."""
        if self._is_everyday and not (gaps <= TOLERANCE).any():
            return TOLERANCE
        size = np.where(np.isfinite(expected), abs(expected), 0)
        if self._is_everyday and not self.definition:
            # Nothing shows what has cancelled, so only the first digits of a small number count.
            noise = _LAST_DIGITS * max((one.max() for one in self._magnitudes), default=0) ** 2
            return np.where(
                size > TOLERANCE, (size * _SMALL + noise).clip(max=TOLERANCE), TOLERANCE
            )
        if not self.definition:
            largest = size.max()
            return _for_size(max(largest, TOLERANCE * self._unit)) if largest else TOLERANCE
        far, near, nearest = (self._moved(by, expected, part) for by in (_FAR, _NEAR, _NEAREST))
        is_zero = size <= nearest  # or mere noise, which any change of the inputs replaces
        size = np.maximum(size, far)
        if self._is_everyday:
            return np.where(is_zero, TOLERANCE, np.maximum(_for_size(size), _LAST_DIGITS))
        size = np.where(is_zero, np.maximum(size.max() or self._unit, 1e9 * nearest), size)
        # Large terms that cancel leave a large error. A jump, as at a tie, excuses none.
        cancelling = np.where(nearest < near / 10, nearest / 10, 0)
        # Tiny numbers that share an argument with everyday ones lose their last digits to them.
        # A result far below those digits cannot have been added to such a number.
        is_mixed = any(one.min() < _EVERYDAY <= one.max() for one in self._magnitudes)
        lost = np.where(is_mixed & (size > _LAST_DIGITS * _SMALL), _LAST_DIGITS, 0)
        return np.maximum(_for_size(size), np.maximum(cancelling, lost))

    @cached_property
    def _magnitudes(self) -> list[Floats]:
        """For each argument that has any, the sizes of its finite numbers other than 0."""
        found = map(numbers_in, self.arguments)
        sizes = [abs(numbers[np.isfinite(numbers) & (numbers != 0)]) for numbers in found]
        return [one for one in sizes if one.size]

    @cached_property
    def _is_everyday(self) -> bool:
        inside = (one.min() >= _EVERYDAY and one.max() <= 1 / _EVERYDAY for one in self._magnitudes)
        return bool(self.arguments) and all(inside)

    @cached_property
    def _unit(self) -> float:
        """The scale of the most extreme argument, as a number up to 1."""
        return float(min((min(one.max(), 1 / one.max()) for one in self._magnitudes), default=1))

    def _results_at(self, share: float) -> list[Any]:
        """The definition's results on a few sets of inputs that are shrunk by up to this share."""
        if share not in self._results:
            self._results[share] = []
            for seed in range(_TRIES):
                # A definition need not accept inputs that no case has.
                with suppress(Exception):
                    assert self.definition
                    shaken = _shaken(self.arguments, share, np.random.default_rng(seed))
                    self._results[share].append(self.definition(*shaken))
        return self._results[share]

    def _moved(self, share: float, expected: Floats, part: Part) -> Floats:
        """How far each entry moves when the inputs shrink by up to this share."""
        moved = np.zeros(expected.shape)
        for result in self._results_at(share):
            with suppress(Exception):
                if (other := np.asarray(part(result), float)).shape == expected.shape:
                    gap = abs(other - expected)
                    moved = np.maximum(moved, np.where(np.isfinite(gap), gap, 0))
        return moved


def _for_size(size: Any) -> Floats:
    return TOLERANCE * np.where(size < _SMALL, size, 1.0)


def _shaken(arguments: list[Any], share: float, generator: np.random.Generator) -> Any:
    """A copy in which each float is smaller by a random part of `share`. Integers stay."""
    return with_floats_scaled(arguments, lambda floats: 1 - share * generator.random(floats.shape))
