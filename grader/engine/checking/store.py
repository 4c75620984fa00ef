"""A cache on disk for what is costly to compute and the same for every student."""

import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from diskcache import Cache

T = TypeVar("T")
_KEEP_SECONDS = 14 * 24 * 3600


class Store:
    """Computed values by key. `build` names all that they depend on, such as library versions.

    A cache that is lost, damaged or read-only, or having no `folder`, costs only time.
    """

    def __init__(self, folder: Path | None, build: str = "") -> None:
        self._folder, self._build = folder, build
        self._memory: dict[str, Any] = {}

    def get(self, key: str, compute: Callable[[], T]) -> T:
        """The value under `key`. It is computed and stored if there is none."""
        if key not in self._memory:
            if (stored := self._read(key)) is None:
                self.put(key, compute())
            else:
                self._memory[key] = stored
        value: T = self._memory[key]
        return value

    def put(self, key: str, value: Any) -> None:
        self._memory[key] = value
        with suppress(Exception):
            if self._disk is not None:
                self._disk.set((self._build, key), value, expire=_KEEP_SECONDS)

    def _read(self, key: str) -> Any:
        with suppress(Exception):
            if self._disk is not None:
                return self._disk.get((self._build, key))
        return None

    @cached_property
    def _disk(self) -> Cache | None:
        """It stays open, as opening it costs more than most of the values in it."""
        if self._folder is None:
            return None
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds pickles
        cache = Cache(self._folder)
        weakref.finalize(self, cache.close)
        return cache
