"""The from-scratch rule, enforced by what is called and not by what the text says."""

import importlib
import os
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from types import FunctionType, ModuleType
from typing import Any

from grader.sandbox.spy import plain_function, spy


class Bans:
    """Watches library functions. A ban is the dotted name of a package, a class or a function."""

    def __init__(self, bans: Iterable[str]) -> None:
        self.listener: Callable[[str, str], None] | None = None
        watched: dict[FunctionType, dict[str, str]] = {}
        for ban in bans:
            for name, member in _members(ban):
                if function := plain_function(member):
                    watched.setdefault(function, {}).setdefault(ban, name)
        self._undo = [spy(one, partial(self._called, names)) for one, names in watched.items()]

    def close(self) -> None:
        for undo in self._undo:
            undo()

    def _called(self, names: dict[str, str]) -> None:
        for ban, name in names.items():
            if self.listener and not _called_from(os.path.join(*ban.split(".")[:2])):
                self.listener(ban, name)


def _called_from(package: str) -> bool:
    """An allowed function may use a banned neighbour: that is not the student's call."""
    folder = os.sep + package
    stack = traceback.walk_stack(sys._getframe())
    return any(folder in frame.f_code.co_filename for frame, _ in stack)


def _members(ban: str) -> Iterator[tuple[str, Any]]:
    try:
        banned: Any = importlib.import_module(ban)
    except ImportError:
        package, _, name = ban.rpartition(".")
        banned = getattr(importlib.import_module(package), name)
    if not isinstance(banned, ModuleType):
        yield from _functions(ban, banned)
        return
    for module_name, module in list(sys.modules.items()):
        if f"{module_name}.".startswith(f"{ban}."):
            for name, member in list(vars(module).items()):
                if getattr(member, "__module__", None) == module_name:
                    yield from _functions(f"{ban}.{name}", member)


def _functions(name: str, member: Any) -> Iterator[tuple[str, Any]]:
    parts = vars(member).values() if isinstance(member, type) else [member]
    for part in parts:
        function = getattr(part, "__func__", part)
        # Methods that a class borrows from elsewhere are shared with allowed classes.
        if getattr(function, "__module__", None) == member.__module__:
            yield name, function
