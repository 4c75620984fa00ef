"""Turn a reference solution into the file that a student starts from."""

import ast
import re
from collections.abc import Collection, Iterable
from pathlib import Path

from grader.errors import UsageError
from grader.text_files import text_of

# As in nbgrader, any line that holds these words is a marker.
BEGIN, END = "BEGIN SOLUTION", "END SOLUTION"
# Inside a function's block: the comment lines after it are code that the student starts from.
STARTER = "STARTER CODE"
_CODING = re.compile(r"\A((?:#.*\n)?#.*?\bcoding[:=] *)[-\w.]+")


def read_stub(solution: Path, has_tasks: bool, variables: Collection[str] = ()) -> str:
    """The stub of a solution's file. One that `has_tasks` must have something to leave out."""
    try:
        text = text_of(solution.read_bytes())
    except OSError as error:
        raise UsageError(f"Cannot make a stub of {solution}: {error}.") from error
    stub = make_stub(text, f"{solution}:", variables)
    if has_tasks and stub == text:
        raise UsageError(f"{solution}:1: With no {BEGIN}, its stub would give everything away.")
    return _CODING.sub(r"\1utf-8", stub)  # a stub is always written in UTF-8


def make_stub(text: str, place: str = "line ", variables: Collection[str] = ()) -> str:
    """Replace each solution block: an indented one is code, and a top-level one is an answer.

    `place` comes before the line's number in an error. A top-level block may have any number
    of statements if it computes some of the `variables`.
    """
    kept: list[str] = []
    lines = text.split("\n")
    opened: int | None = None
    for number, line in enumerate(lines, start=1):
        if BEGIN in line:
            if opened is not None:
                raise UsageError(f"{place}{number}: {BEGIN} is inside the block of line {opened}.")
            opened = number
        elif END in line:
            if opened is None:
                raise UsageError(f"{place}{number}: {END} has no {BEGIN}.")
            block = lines[opened : number - 1]
            kept += _placeholder(lines[opened - 1], block, f"{place}{opened}", variables)
            opened = None
        elif opened is None:
            kept.append(line)
    if opened is not None:
        raise UsageError(f"{place}{opened}: {BEGIN} has no {END}.")
    return "\n".join(kept)


def imported(text: str, modules: Iterable[str]) -> list[str]:
    """Those of `modules` that this code imports, in any way."""
    names: set[str] = set()
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for dotted in (getattr(node, "module", None), *(alias.name for alias in node.names)):
                names.update((dotted or "").split("."))
    return [module for module in modules if module in names]


def assigned_names(node: ast.AST) -> list[str]:
    """The names that a top-level statement sets, by assignment, `def` or `class`."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return [node.name]
    if isinstance(node, ast.Name):
        return [node.id] * isinstance(node.ctx, ast.Store)
    parts = () if isinstance(node, ast.comprehension) else ast.iter_child_nodes(node)
    return [name for part in parts for name in assigned_names(part)]


def _placeholder(
    marker: str, block: list[str], place: str, variables: Collection[str]
) -> list[str]:
    if indent := marker.removesuffix(marker.lstrip()):
        return [f"{indent}# YOUR CODE HERE", *(indent + line for line in _body(block, place))]
    try:
        statements = ast.parse("\n".join(block)).body
    except SyntaxError:
        statements = []
    if names := [name for node in statements for name in assigned_names(node) if name in variables]:
        return [f"{name} = None  # YOUR ANSWER HERE" for name in dict.fromkeys(names)]
    match statements:
        case [ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name))]:
            return [f"{name} = None  # YOUR ANSWER HERE"]
    raise UsageError(
        f"{place}: A top-level block must hold one `name = value` statement, or compute a "
        "variable that is a task. "
        "In a function, indent the markers like its body."
    )


def _body(block: list[str], place: str) -> list[str]:
    """What a stub has in place of a function's solution."""
    start = next((number for number, line in enumerate(block, 1) if STARTER in line), None)
    if start is None:
        return ["raise NotImplementedError"]
    lines = [line.strip() for line in block[start:] if line.strip(" #")]
    if not lines or not all(line.startswith("# ") for line in lines):
        raise UsageError(f"{place}: After {STARTER}, write the code as comments, each with '# '.")
    return [line.removeprefix("# ") for line in lines]


def starter_below_block(text: str) -> str:
    """The solution with its starter code moved below the block that nbgrader will clear."""

    def moved(found: re.Match[str]) -> str:
        note = "# To run the code that this task starts from, delete the raise above it."
        lines = [f"### {END}", note, *_body(found[0].split("\n")[:-1], "")]
        return "\n".join(found[1] + line for line in lines)

    return re.sub(rf"^( *)#.*{STARTER}(?s:.*?){END}.*", moved, text, flags=re.MULTILINE)
