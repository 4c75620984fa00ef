"""How much of its arguments a student's function looks at."""

import ast

from grader.engine.run import attempt
from grader.sandbox.student_code import StudentCode


def share_read(code: StudentCode, name: str) -> float | None:
    """The share of its parameters that a task's function reads, or None if that cannot be told."""
    if not code.needed_by(name):
        return None
    tree = attempt(ast.parse, code.text(code.definitions[name]))
    function = tree.body[0] if tree and tree.body else None
    if not isinstance(function, ast.FunctionDef):
        return None
    parameters = {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)}
    used = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
    if not parameters or used & {"locals", "vars", "eval"}:
        return None
    return len(parameters & used) / len(parameters)
