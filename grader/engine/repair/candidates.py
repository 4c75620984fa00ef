"""A student's functions with some edits made, and the repair that such a candidate amounts to."""

import __future__

import ast
import marshal
import warnings
from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from types import CodeType
from typing import NamedTuple

from grader.calling.protocol import Rewrite
from grader.engine.checking.verdicts import Grading
from grader.engine.result import RepairEdit
from grader.source.edits.borrowed import BORROWED
from grader.source.edits.edit import Edit, altered, applied
from grader.source.edits.function import Function
from grader.source.edits.wrappers import TERM

MAX_LINES = 400  # of one function


@dataclass(frozen=True)
class Repair:
    """Edits that together make every check pass. Only their kinds and places are kept."""

    edits: tuple[RepairEdit, ...]

    @property
    def size(self) -> int:
        """The number of edits. A piece of the solution counts as two."""
        return sum(1 + (edit["kind"] == BORROWED) for edit in self.edits)

    @property
    def adds_idea(self) -> bool:
        """Whether it brings in something new, and does not only correct what is written."""
        return any(edit["kind"] in (BORROWED, TERM) for edit in self.edits)


class Place(NamedTuple):
    """Where a function is defined. A method's `name` is "Class.method"."""

    module: str
    file: str
    name: str


@dataclass(eq=False)
class Candidate:
    """The functions as they are after `edits`. `doubt` grows with each edit's unlikeliness."""

    trees: dict[Place, ast.FunctionDef]
    rewrites: dict[Place, Rewrite] = field(default_factory=dict)
    keys: dict[Place, Hashable] = field(default_factory=dict)
    edits: tuple[RepairEdit, ...] = ()
    doubt: float = 0

    @property
    def key(self) -> Hashable:
        """The same for candidates that compile to the same code."""
        return tuple(self.keys.values())

    def edited(self, place: Place, function: Function, edit: Edit) -> "Candidate | None":
        """This candidate with one more edit, or None if that does not compile."""
        try:
            tree = applied(edit, function.tree, function.parents)
            code = _compiled(place, tree)
        except (SyntaxError, ValueError, TypeError, RecursionError):
            return None
        return Candidate(
            self.trees | {place: tree},
            self.rewrites | {place: _rewrite(place, code)},
            self.keys | {place: _key(code)},
            (*self.edits, RepairEdit(kind=edit.kind, file=place.file, line=edit.line)),
            self.doubt + edit.odds,
        )


def as_written(grading: Grading, task: str) -> Candidate:
    """The task's function and its helpers, with no edit. Other tasks are marked on their own."""
    code, trees = grading.code, {}
    for statement in code.needed_by(task):
        others = statement.binds & code.wanted.keys() - {task}
        if not statement.unparsed and all(grading.is_helper(n, statement.module) for n in others):
            for name, tree in code.functions(statement):
                trees[Place(statement.module, statement.filename, name)] = tree
    return unedited(trees)


def unedited(trees: Mapping[Place, ast.FunctionDef], as_rewrites: bool = False) -> Candidate:
    """The candidate that a search starts from: those of these functions that it can edit.

    `as_rewrites` sends their code to the worker, for functions that it does not have.
    """
    candidate = Candidate({})
    for place, tree in trees.items():
        if (tree.end_lineno or 0) - tree.lineno < MAX_LINES:
            with suppress(SyntaxError, ValueError, RecursionError):
                code = _compiled(place, tree)
                candidate.keys[place], candidate.trees[place] = _key(code), tree
                if as_rewrites:
                    candidate.rewrites[place] = _rewrite(place, code)
    return candidate


def _rewrite(place: Place, code: CodeType) -> Rewrite:
    return Rewrite(place.module, place.name, marshal.dumps(code))


def _compiled(place: Place, tree: ast.FunctionDef) -> CodeType:
    """The code of a function. A method is compiled in a class, so that `super()` works."""
    statement: ast.stmt = altered(tree, decorator_list=[])
    if owner := place.name.rpartition(".")[0]:
        statement = altered(ast.parse(f"class {owner}: pass").body[0], body=[statement])
    with warnings.catch_warnings(action="ignore"):
        flags = __future__.annotations.compiler_flag
        module = compile(ast.Module([statement], []), place.file, "exec", flags, dont_inherit=True)
    return next(code for code in _inner(module) if code.co_qualname == place.name)


def _inner(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _inner(constant)


def _key(code: CodeType) -> Hashable:
    constants = (_key(one) if isinstance(one, CodeType) else repr(one) for one in code.co_consts)
    return code.co_code, code.co_names, code.co_varnames, *constants
