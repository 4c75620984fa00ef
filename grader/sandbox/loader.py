"""Run a program's modules statement by statement, so that one that fails costs only itself."""

import importlib
import importlib.abc
import importlib.machinery
import marshal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from types import ModuleType
from typing import Any

from grader.sandbox.program import Program, Statement

PACKAGE = "exercises"
SCRATCH_SECONDS = 3.0  # for all the scratch code of one module


class Loader(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Serves each module as `name`, `exercises.name` and `.name`.

    `execute(statement, run)` is called for every statement, and says whether it succeeded.
    """

    def __init__(
        self, program: Program, execute: Callable[[Statement, Callable[[], None]], bool]
    ) -> None:
        self.program = program
        self.execute = execute
        self.namespaces: dict[str, dict[str, Any]] = {}
        self.own_bindings: dict[tuple[str, str], Any] = {}
        self.out_of_time: list[int] = []
        self._depth = 0
        self._retries: list[Callable[[], bool]] = []
        self._broken = {item.source.module: item.source.filename for item in program.broken}
        self._known = {*program.modules, *program.wanted.values(), *self._broken}

    @contextmanager
    def installed(self) -> Iterator[None]:
        def take_out() -> dict[str, ModuleType]:
            ours = [
                name
                for name in sys.modules
                if name.partition(".")[0] == PACKAGE
                or name in self.program.wanted.values()
                or (name in self._known and getattr(sys.modules[name], "__loader__", 0) is self)
            ]
            return {name: sys.modules.pop(name) for name in ours}

        displaced = take_out()
        sys.meta_path.insert(0, self)
        try:
            yield
        finally:
            sys.meta_path.remove(self)
            take_out()
            sys.modules.update(displaced)

    def lookup(self, name: str) -> Any:
        """The student's own `name`, even if they later imported a library's to compare with."""
        home = self.program.homes[name].module
        namespace = vars(importlib.import_module(f"{PACKAGE}.{home}"))
        if (home, name) in self.own_bindings:
            return self.own_bindings[home, name]
        if name not in namespace:
            raise NameError(f"name {name!r} is not defined", name=name)
        return namespace[name]

    def find_spec(
        self, fullname: str, path: Any = None, target: Any = None
    ) -> importlib.machinery.ModuleSpec | None:
        if fullname == PACKAGE or fullname.removeprefix(f"{PACKAGE}.") in self._known:
            return importlib.machinery.ModuleSpec(fullname, self, is_package=fullname == PACKAGE)
        return None

    def exec_module(self, module: ModuleType) -> None:
        package, _, name = module.__name__.rpartition(".")
        if module.__name__ == PACKAGE:
            return
        if not package:
            real = partial(importlib.import_module, f"{PACKAGE}.{name}")
            # In a circular import, this placeholder is what the other file is left with.
            vars(module)["__getattr__"] = lambda attribute: getattr(real(), attribute)
            sys.modules[name] = real()
        elif name in self.program.modules:
            module.__file__ = f"{name}.py"
            self._depth += 1
            try:
                self._run(name, vars(module))
            finally:
                self._depth -= 1
            # Files that import each other work whichever of them is loaded first.
            while self._retries and not self._depth:
                self._retries.pop()()
        elif name in self._broken:
            raise ImportError(f"{self._broken[name]} cannot be run")
        else:
            vars(module)["__getattr__"] = self._from_elsewhere

    def _retry(
        self, statement: Statement, run: Callable[[], None], namespace: dict[str, Any]
    ) -> bool:
        return not statement.binds & namespace.keys() and self.execute(statement, run)

    def _from_elsewhere(self, name: str) -> Any:
        # A notebook may import a task from an exercise file that it has replaced.
        if name not in self.program.homes:
            raise AttributeError(name)
        return self.lookup(name)

    def _run(self, name: str, namespace: dict[str, Any]) -> None:
        self.namespaces[name] = namespace
        scratch_time = 0.0
        for statement in self.program.modules[name]:
            scratch = statement.role == "scratch"
            if scratch and scratch_time > SCRATCH_SECONDS:
                self.out_of_time.append(statement.number)
                continue
            start = time.process_time()
            run = partial(exec, marshal.loads(statement.code), namespace)
            succeeded = self.execute(statement, run)
            if not succeeded and statement.role == "import" and self._depth > 1:
                self._retries.append(partial(self._retry, statement, run, namespace))
            scratch_time += scratch * (time.process_time() - start)
            if statement.role != "import":
                for bound in statement.binds & self.program.wanted.keys() & namespace.keys():
                    # `confusion_matrix = confusion_matrix(y, p)` is a use, not a new definition.
                    old, new = self.own_bindings.get((name, bound)), namespace[bound]
                    if callable(old) and not callable(new):
                        namespace[bound] = old
                    self.own_bindings[name, bound] = namespace[bound]
