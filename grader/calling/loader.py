"""Run a student's modules statement by statement, so that one that fails costs only itself."""

import builtins
import importlib
import importlib.abc
import importlib.machinery
import inspect
import marshal
import os
import sys
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from types import CodeType, ModuleType
from typing import Any

from grader.calling.arguments import copied, is_pandas
from grader.calling.library_changes import LibraryChanges
from grader.source.imports import PACKAGE, is_library
from grader.source.statements import Binding, Statement
from grader.source.student_code import StudentCode

# The CPU seconds that all the statements of a role get together, in one module.
SHARED_SECONDS = {"scratch": 3.0, "extra": 30.0}
_MOST_SECOND_TRIES = 20


class Loader(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Loads each module as `exercises.name`, and answers the student's own imports.

    `execute(statement, run)` is called for every statement, and says whether it succeeded.
    A function in `replacements` takes the place of that task in every module that loads later.
    """

    def __init__(
        self, code: StudentCode, execute: Callable[[Statement, Callable[[], None]], bool]
    ) -> None:
        self.code = code
        self.execute = execute
        self.replacements: dict[str, Any] = {}
        self._right_values: dict[str, Any] = {}
        self.namespaces: dict[str, dict[str, Any]] = {}
        self.out_of_time: list[int] = []
        self.root = str(code.folder or os.getcwd())  # where the submission's top folder is
        self.library_changes = LibraryChanges()
        self._depth = 0
        self._retries: list[Callable[[], bool]] = []
        self._known = {*code.layout.paths, *code.wanted.values()}

    @contextmanager
    def installed(self) -> Iterator[None]:
        def take_out() -> dict[str, ModuleType]:
            # Reading every module's name makes a forked worker copy much of its memory.
            names = sys.modules.keys() & self._known
            if PACKAGE in sys.modules:
                names.update(name for name in list(sys.modules) if name.startswith(PACKAGE))
            exercises = set(self.code.wanted.values())
            ours = [
                name
                for name in names
                if name.partition(".")[0] == PACKAGE
                or name in exercises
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

    def supply(self, right: dict[str, Any]) -> None:
        """Put these right versions in place of the student's tasks of the same names."""
        self.replacements = right
        self._right_values = {
            name: copied(right[name]) for name in right.keys() & self.code.variables
        }

    def lookup(self, name: str) -> Any:
        """The student's function or answer for a task. Its module is loaded if need be."""
        if name in self.replacements:
            return self.replacements[name]
        namespace = vars(self._module(self.code.definitions[name].module))
        if name not in namespace:
            raise NameError(f"name {name!r} is not defined", name=name)
        return namespace[name]

    def path_of(self, module: str) -> str:
        """Where a module's file would be, among the data files: its `__file__`."""
        return os.path.normpath(
            os.path.join(self.root, self.code.files.get(module, f"{module}.py"))
        )

    def is_students(self, namespace: object) -> bool:
        return any(namespace is own for own in list(self.namespaces.values()))

    def find_spec(
        self, fullname: str, path: Any = None, target: Any = None
    ) -> importlib.machinery.ModuleSpec | None:
        name = fullname.removeprefix(f"{PACKAGE}.")
        if fullname == PACKAGE or (name in self._known and not is_library(fullname.split(".")[0])):
            return importlib.machinery.ModuleSpec(fullname, self, is_package=fullname == PACKAGE)
        return None

    def exec_module(self, module: ModuleType) -> None:
        package, _, name = module.__name__.rpartition(".")
        if module.__name__ == PACKAGE:
            return
        if not package:
            sys.modules[name] = self._module(name)
        elif name in self.code.unreadable:
            raise ImportError(self.code.unreadable[name].unreadable)
        else:
            module.__file__ = self.path_of(name)
            vars(module)["__getattr__"] = partial(self._missing, name)
            self._depth += 1
            try:
                self._run(name, vars(module))
            finally:
                self._depth -= 1
            # Files that import each other work whichever of them is loaded first.
            while self._retries and not self._depth:
                self._retries.pop()()

    def _module(self, name: str) -> ModuleType:
        return importlib.import_module(f"{PACKAGE}.{name}")

    def _import(
        self,
        importer: str,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        """The `__import__` of student code. It prefers the student's file nearest to `importer`."""
        layout = self.code.layout
        if not (
            layout.find(importer, name, level)
            or name.rpartition(".")[2] in self.code.wanted.values()
            or layout.is_package(importer, name, level, fromlist or ())
        ):
            return builtins.__import__(name, globals, locals, fromlist or (), level)
        return self._own(importer, name if fromlist else name.partition(".")[0], level)

    def _own(self, importer: str, dotted: str, level: int) -> ModuleType:
        """Import one of the student's modules. For a folder, return a stand-in for the package."""
        last = dotted.rpartition(".")[2]
        found = self.code.layout.find(importer, dotted, level)
        if found or last in self.code.wanted.values():
            return self._module(found or last)

        def inside(name: str) -> Any:
            inner = f"{dotted}.{name}"
            layout = self.code.layout
            if layout.find(importer, inner, level) or name in self.code.wanted.values():
                return self._own(importer, inner, level)
            if layout.is_folder(name):
                return self._own(importer, inner, level)
            return self._missing(importer, name) if name in self.code.wanted else _absent(name)

        folder = ModuleType(dotted or PACKAGE)
        vars(folder)["__getattr__"] = inside
        return folder

    def _missing(self, module: str, name: str) -> Any:
        """Find a name that a module lacks: in another file, a submodule or a library it hides."""
        definition, layout = self.code.definitions.get(name), self.code.layout
        if name in self.replacements or (definition and definition.runs):
            return (
                self._forwarder(name)
                if self._depth and name not in self.replacements
                else self.lookup(name)
            )
        path = layout.paths.get(module, (module,))
        if not name.startswith("__"):
            if path[-1] == "__init__" and (layout.find(module, name, 1) or layout.is_folder(name)):
                return self._own(module, name, 1)
            if is_library(path[-1]):
                return getattr(importlib.import_module(path[-1]), name)
        raise MissingFromModule(f"{path[-1]}.py does not define {name!r}", name=name)

    def _forwarder(self, name: str) -> Callable[..., Any]:
        """A function that looks a task up when it is called, since its module may not be loaded."""

        def forward(*args: Any, **kwargs: Any) -> Any:
            function = self.lookup(name)
            if function is forward:
                raise NameError(f"name {name!r} is not defined", name=name)
            return function(*args, **kwargs)

        return forward

    def _retry(self, statement: Statement, namespace: dict[str, Any]) -> bool:
        is_missing = statement.binds.isdisjoint(namespace)
        return is_missing and self.execute(statement, partial(self._evaluate, statement, namespace))

    def _run(self, module: str, namespace: dict[str, Any]) -> None:
        self.namespaces[module] = namespace
        namespace["__builtins__"] = self.library_changes.new_builtins()
        namespace["__builtins__"]["__import__"] = partial(self._import, module)
        namespace.update(self._replacements_in(module))
        settled = {name: getattr(builtins, name) for name in self.code.builtins.get(module, [])}
        failed: list[Statement] = []
        scratch_time = 0.0
        for statement in self.code.modules.get(module, []):
            scratch = statement.role in SHARED_SECONDS
            if scratch and scratch_time > SHARED_SECONDS[statement.role]:
                self.out_of_time.append(statement.number)
                continue
            start = time.process_time()
            if self._step(statement, namespace, settled):
                failed = [one for one in failed if one.binds.isdisjoint(statement.bindings)]
            elif statement.role == "import":
                self._retries += [partial(self._retry, statement, namespace)] * (self._depth > 1)
            elif not scratch and len(failed) < _MOST_SECOND_TRIES:
                failed.append(statement)
            scratch_time += scratch * (time.process_time() - start)
        namespace.update(settled | self._replacements_in(module))
        # A notebook's cells may have been run in another order than they stand in.
        while failed:
            before, failed = failed, [s for s in failed if not self._step(s, namespace, settled)]
            failed *= len(failed) < len(before)
        namespace.update(settled | self._replacements_in(module))

    def _step(
        self, statement: Statement, namespace: dict[str, Any], settled: dict[str, Any]
    ) -> bool:
        """Run one statement, and note the names that it gives their last value."""
        before = dict(namespace) if self.code.is_in_order else {}
        succeeded = self.execute(statement, partial(self._evaluate, statement, namespace))
        if self.code.is_in_order:
            settled.update(self._tasks_rebound(statement, before, namespace))
        for name, how in statement.bindings.items():
            definition = self.code.definitions.get(name)
            is_elsewhere = definition and definition.runs and definition.module != statement.module
            if how == Binding.STUB and is_elsewhere and callable(namespace.get(name)):
                namespace[name] = self._forwarder(name)
        for name in (statement.settles | statement.may_settle) & namespace.keys():
            value = namespace[name]
            is_result = callable(settled.get(name)) and not callable(value)
            is_sure = name in statement.settles and not is_result
            if (succeeded and (is_sure or name not in settled)) or self._is_own(value):
                settled[name] = value
        self._undo_changes_to_right_values(statement)
        namespace.update(self._replacements_in(statement.module))
        return succeeded

    def _undo_changes_to_right_values(self, statement: Statement) -> None:
        """Restore a supplied variable after a statement by which the student builds their own.

        Columns and keys that the student adds are kept, as later code may read them.
        """
        for name, right in self._right_values.items():
            if statement.number in self.code.variables[name].statements:
                changed, restored = self.replacements[name], copied(right)
                if isinstance(right, dict) or is_pandas(right, "DataFrame"):
                    for key in [key for key in changed if key not in right]:
                        restored[key] = changed[key]
                self.replacements[name] = restored

    def _replacements_in(self, module: str) -> dict[str, Any]:
        """The replacements, less those whose name this module uses for a helper of its own."""
        kept = self.code.kept_helpers
        return {name: new for name, new in self.replacements.items() if (module, name) not in kept}

    def _evaluate(self, statement: Statement, namespace: dict[str, Any]) -> None:
        if self.code.is_in_order and statement.annotated_code:
            with suppress(Exception):  # an annotation may name a library that is missing here
                return _run_code(marshal.loads(statement.annotated_code), namespace)
        return _run_code(marshal.loads(statement.code), namespace)

    def _tasks_rebound(
        self, statement: Statement, before: dict[str, Any], namespace: dict[str, Any]
    ) -> Iterator[tuple[str, Any]]:
        """The tasks that a statement changed indirectly, as by `exec`, with their new values."""
        for name in (self.code.wanted.keys() & namespace.keys()) - statement.binds:
            old, new = before.get(name), namespace[name]
            is_answer = not (callable(old) or callable(new) or statement.imports)
            if new is not old and (is_answer or self._is_own(new)):
                yield name, new

    def _is_own(self, value: Any) -> bool:
        """Whether this is a function of the student's, or something wrapped around one."""
        try:
            for _ in range(10):
                if not callable(value):
                    return False
                if str(getattr(value, "__module__", "")).startswith(f"{PACKAGE}."):
                    return True
                inner = (getattr(value, name, None) for name in ("__wrapped__", "func", "pyfunc"))
                value = next(filter(callable, inner), None)
        except Exception:  # an object that claims to have every attribute
            pass
        return False


@contextmanager
def loaded_here(code: StudentCode, skipped: Collection[int] | None = None) -> Iterator[Loader]:
    """Load student code in this process, with no time limits, passing over what fails.

    `skipped` are the statements that a worker found to fail or hang. Without that knowledge,
    what a task only might need is left out.
    """

    def execute(statement: Statement, run: Callable[[], None]) -> bool:
        if not (statement.role == "scratch" if skipped is None else statement.number in skipped):
            with suppress(Exception, SystemExit):
                run()
                return True
        return False

    loader = Loader(code, execute)
    with loader.installed():
        yield loader


class MissingFromModule(AttributeError):
    """One of the student's modules lacks a name that was asked of it."""


def _absent(name: str) -> Any:
    raise MissingFromModule(f"no file called {name}.py was handed in", name=name)


def _run_code(code: CodeType, namespace: dict[str, Any]) -> None:
    result = eval(code, namespace)
    if code.co_flags & inspect.CO_COROUTINE:  # `await` outside a function, as IPython allows
        import asyncio

        asyncio.run(result)
