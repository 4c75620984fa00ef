"""A submission, compiled one top-level statement at a time. Nothing here runs it."""

import __future__

import ast
import marshal
import re
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import CodeType
from typing import Literal

from grader.sandbox.submission import Source, Submission

_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
# Annotations stay unevaluated, so one that names a missing library costs nothing.
_FLAGS = __future__.annotations.compiler_flag


@dataclass
class Statement:
    """`scratch` code is what no function seems to need: it gets less time."""

    number: int
    filename: str
    line: int
    role: Literal["definition", "import", "needed", "scratch"]
    binds: frozenset[str]
    code: bytes
    stub: bool = False
    inert: bool = False  # it runs none of the student's code, so it needs no watching


@dataclass(frozen=True)
class Broken:
    """A source that does not compile, or could not be read."""

    source: Source
    line: int | None
    message: str
    excerpt: str = ""


@dataclass(frozen=True)
class Home:
    """Where a name is defined."""

    module: str
    filename: str
    line: int | None
    stub: bool = False
    broken: Broken | None = None


class Program:
    """`wanted` maps each name that will be asked for to the module where it belongs.

    With `folder`, code carries its real path, so that a debugger finds it.
    """

    def __init__(
        self, submission: Submission, wanted: Mapping[str, str], folder: Path | None = None
    ) -> None:
        self.wanted = dict(wanted)
        self.statements: list[Statement] = []
        self.modules: dict[str, list[Statement]] = {}
        self.broken: list[Broken] = []
        self.filenames: dict[str, str] = {}
        for source in submission.sources:
            path = str(folder / source.filename) if folder else source.filename
            self.filenames[path] = source.filename
            self._add(source, path)
        imported = {name for s in self.statements if s.role == "import" for name in s.binds}
        for statements in self.modules.values():
            _mark_needed(statements, {*wanted, *imported})
        self.homes = {name: home for name in wanted if (home := self._find(name))}

    def _add(self, source: Source, path: str) -> None:
        if source.unreadable:
            self.broken.append(Broken(source, None, source.unreadable))
            return
        try:
            with warnings.catch_warnings(action="ignore"):
                nodes = list(_one_binding_each(ast.parse(source.text, path).body))
                first = len(self.statements)
                added = [_compile(node, first + n, source, path) for n, node in enumerate(nodes)]
        except SyntaxError as error:
            self.broken.append(Broken(source, error.lineno, error.msg, _caret(source, error)))
        except (ValueError, RecursionError, MemoryError):
            self.broken.append(Broken(source, None, "it is nested too deeply, or is not text"))
        else:
            self.statements += added
            self.modules.setdefault(source.module, []).extend(added)

    def _find(self, name: str) -> Home | None:
        """Real work in the name's own module, else in a notebook or helper, else a stub."""
        own = self.wanted[name]
        others = [module for module in self.modules if module not in self.wanted.values()]
        found = [home for module in (own, *others) if (home := self._last_binding(module, name))]
        defines = re.compile(rf"^\s*(def\s+{name}\b|{name}\s*=)", re.MULTILINE)
        broken = [
            Home(item.source.module, item.source.filename, item.line, broken=item)
            for item in self.broken
            if item.source.module == own
            or (
                item.source.module not in self.wanted.values()
                and (item.source.unreadable or defines.search(item.source.text))
            )
        ]
        # Its own file, even broken, counts before a helper that happens to use the same name.
        work = sorted([h for h in found if not h.stub] + broken, key=lambda h: h.module != own)
        return next(iter(work + found), None)

    def _last_binding(self, module: str, name: str) -> Home | None:
        statements = self.modules.get(module, [])
        binders = [s for s in statements if name in s.binds and s.role != "import"]
        if not binders and module == self.wanted[name]:
            binders = [s for s in statements if s.binds & {name, "*"}]
        if not binders:
            return None
        last = binders[-1]
        return Home(module, last.filename, last.line, last.stub)


def _one_binding_each(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Split `import a, b`, so that a missing `a` does not take `b` with it."""
    for node in body:
        if isinstance(node, ast.Import):
            yield from (ast.copy_location(ast.Import([name]), node) for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            for name in node.names if node.module != "__future__" else []:
                yield ast.copy_location(ast.ImportFrom(node.module, [name], node.level), node)
        elif not _is_constant(node):
            yield node


def _compile(node: ast.stmt, number: int, source: Source, path: str) -> Statement:
    code = compile(ast.Module([node], []), path, "exec", _FLAGS, dont_inherit=True)
    role: Literal["definition", "import", "scratch"] = "scratch"
    if isinstance(node, _DEFINITIONS):
        role = "definition"
    elif _only_imports(node):
        role = "import"
    binds = frozenset(_bound_names(node))
    flags = _is_stub(node), _is_inert(node)
    return Statement(number, source.filename, node.lineno, role, binds, marshal.dumps(code), *flags)


def _is_inert(node: ast.stmt) -> bool:
    if not isinstance(node, ast.FunctionDef) or node.decorator_list:
        return False
    defaults = [*node.args.defaults, *node.args.kw_defaults]
    return all(isinstance(default, ast.Constant | None) for default in defaults)


def _only_imports(node: ast.stmt) -> bool:
    if not isinstance(node, ast.Try):
        return isinstance(node, ast.Import | ast.ImportFrom)
    fallbacks = [line for handler in node.handlers for line in handler.body]
    lines = [*node.body, *fallbacks, *node.orelse, *node.finalbody]
    return all(isinstance(line, ast.Pass) or _only_imports(line) for line in lines)


def _bound_names(node: ast.AST) -> Iterator[str]:
    if isinstance(node, _DEFINITIONS):
        yield node.name
    elif isinstance(node, ast.alias):
        yield node.asname or node.name.partition(".")[0]
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif not isinstance(node, ast.Lambda | ast.comprehension):
        for child in ast.iter_child_nodes(node):
            yield from _bound_names(child)


def _is_constant(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _is_stub(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign | ast.AnnAssign):
        return isinstance(node.value, ast.Constant) and node.value.value in (None, ...)
    if not isinstance(node, ast.FunctionDef) or node.decorator_list:
        return False
    body = [line for line in node.body if not (_is_constant(line) or isinstance(line, ast.Pass))]
    if len(body) == 1 and isinstance(body[0], ast.Raise):
        return ast.unparse(body[0]).startswith("raise NotImplementedError")
    return not body


def _mark_needed(statements: list[Statement], wanted: set[str]) -> None:
    """Promote scratch code that touches data which a function, or a wanted name, depends on."""
    data = {name for s in statements if s.role == "scratch" for name in s.binds}
    if not data:
        return
    for statement in statements:
        if statement.role == "definition":
            wanted |= _names(marshal.loads(statement.code))
    for statement in reversed(statements):
        if statement.role == "scratch":
            names = _names(marshal.loads(statement.code))
            if names & wanted & data:
                statement.role = "needed"
                wanted |= names


def _names(code: CodeType) -> set[str]:
    names, unread = set[str](), [code]
    for part in unread:
        names.update(part.co_names)
        unread += [constant for constant in part.co_consts if isinstance(constant, CodeType)]
    return names


def _caret(source: Source, error: SyntaxError) -> str:
    lines = source.text.split("\n")
    if not error.lineno or error.lineno > len(lines):
        return ""
    line, column = lines[error.lineno - 1].replace("\t", " "), max((error.offset or 1) - 1, 0)
    start = max(column - 60, min(column, len(line) - len(line.lstrip())))
    return f"    {line[start : start + 100]}\n    {' ' * (column - start)}^"
