"""Search for one edit that gives a wrong variable its right value.

The statements that compute it become the body of a function, which the usual search can edit.
"""

import ast
from numbers import Real

import numpy as np

from grader.engine.checking.verdicts import Examination, Grading
from grader.engine.repair.candidates import MAX_LINES, Place, Repair, unedited
from grader.engine.repair.search import Search, names_by_module
from grader.engine.repair.trials import Trials
from grader.engine.result import RepairEdit
from grader.engine.task import READ_VALUE, attempt
from grader.source.parsing import parse
from grader.source.statements import Binding, Statement
from grader.source.student_code import StudentCode

MAX_EDITS = 300  # each runs all the statements again, and they may read a large file
_SMALL_NUMBER = 1000
_CELL_LINES = 100_000  # each cell's lines are numbered from a multiple of this


def can_be_repaired(found: Examination) -> bool:
    """Whether the variable has one right value, which an edit is unlikely to hit by chance."""
    if not (found.first_failure and found.task.definition):
        return False
    check, case = found.first_failure
    right = attempt(case.of, found.task.definition) if check.driver == READ_VALUE else None
    if isinstance(right, Real):
        return abs(float(right)) >= _SMALL_NUMBER or not float(right).is_integer()
    return not isinstance(right, str | np.bool_ | None)


def find_variable_repair(found: Examination, grading: Grading) -> Repair | None:
    """A repair of one edit, or None. A variable has one case, which more edits would overfit."""
    name, code = found.task.name, grading.code
    module = code.definitions[name].module
    sources, used = code.sources_of(name)
    statements = [one for one in sources if one.module == module and _is_work(one, name)]
    if not 0 < sum(one.end_line - one.line + 1 for one in statements) < MAX_LINES:
        return None
    files = [*dict.fromkeys(one.filename for one in statements)]
    try:
        body = [
            ast.increment_lineno(node, number * _CELL_LINES)
            for number, file in enumerate(files)
            for node in _nodes(code, file, statements)
        ]
        function = _function(name, sorted(used & code.variables.keys()), body)
        original = unedited({Place(module, files[-1], name): function}, as_rewrites=True)
        if not original.trees:
            return None
        trials = Trials(found, grading, original)
        repair = Search(original, trials, names_by_module(code), MAX_EDITS).run(1)
    except RecursionError:  # an expression is nested too deeply to edit
        return None
    if repair is None:
        return None
    (edit,) = repair.edits
    number, line = divmod(edit["line"], _CELL_LINES)
    return Repair((RepairEdit(kind=edit["kind"], file=files[number], line=line),))


def _is_work(statement: Statement, name: str) -> bool:
    is_import = set(statement.bindings.values()) == {Binding.IMPORT}
    return not (is_import or statement.unparsed or statement.bindings.get(name) == Binding.STUB)


def _nodes(code: StudentCode, file: str, statements: list[Statement]) -> list[ast.stmt]:
    """New syntax trees of those of the statements that are in this file or cell."""
    (source,) = [one for one in code.submission.sources if one.filename == file]
    spans = [range(one.line, one.end_line + 1) for one in statements if one.filename == file]
    nodes = (one for one in parse(source.text, source.form == "cell") if isinstance(one, ast.stmt))
    return [node for node in nodes if any(node.lineno in span for span in spans)]


def _function(name: str, parameters: list[str], body: list[ast.stmt]) -> ast.FunctionDef:
    """A function that runs `body` and returns the variable. Its `return` is on the last line."""
    (function,) = ast.parse(f"def {name}({', '.join(parameters)}): return {name}").body
    assert isinstance(function, ast.FunctionDef)
    function.body = [*body, ast.increment_lineno(function.body[0], body[-1].lineno - 1)]
    return function
