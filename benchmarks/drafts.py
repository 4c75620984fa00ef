"""One made-up student's work, and the files that it is handed in as."""

import ast
import builtins
import io
import json
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from grader.course.syllabus import course as built_in
from grader.files import inside

Files = dict[str, bytes]
Shape = Literal["files", "notebook", "zip"]
Verdict = Literal["passed", "wrong", "todo", "ungraded"]

NOTEBOOK = "foldwise.ipynb"


@dataclass
class Draft:
    """`code` has a solution for each task, or for all the answers, and `verdicts` its label."""

    name: str
    shape: Shape
    code: dict[str, str]
    verdicts: dict[str, Verdict]
    endings: dict[str, str] = field(default_factory=dict)  # more code, by exercise
    ready: Files | None = None  # the files, once an accident has had its way with them
    links: dict[str, str] = field(default_factory=dict)

    def pieces(self) -> dict[str, list[str]]:
        """Each exercise's code, with helpers renamed wherever two solutions would clash."""
        pieces: dict[str, list[str]] = defaultdict(list)
        origins = dict.fromkeys(dir(builtins), "builtin") | dict.fromkeys(built_in.tasks, "task")
        for task, text in self.code.items():
            if task == "answers":
                pieces[task].append(text)
                continue
            tree = ast.parse(text)
            for name, origin in list(_bindings(tree, task)):
                if origins.setdefault(name, origin) != origin:
                    _rename(tree, name, f"{name}_for_{task}")
            pieces[built_in.tasks[task].exercise].append(ast.unparse(tree))
        for exercise, code in pieces.items():
            code[0] = f"# {exercise}, by {self.name}\n{code[0]}"
            code += filter(None, [self.endings.get(exercise)])
        return pieces

    def modules(self) -> Files:
        return {f"{e}.py": ("\n\n\n".join(c) + "\n").encode() for e, c in self.pieces().items()}

    def notebook(self) -> dict[str, Any]:
        cells = [code_cell(text) for code in self.pieces().values() for text in code]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        metadata = {"kernelspec": kernel}
        return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}

    def files(self) -> Files:
        if self.ready is not None:
            return self.ready
        if self.shape == "notebook":
            return {NOTEBOOK: json.dumps(self.notebook()).encode()}
        if self.shape == "zip":
            return {"work.zip": zipped(inside("exercises", self.modules()))}
        return self.modules()


def code_cell(text: str) -> dict[str, Any]:
    blank = {"metadata": {}, "outputs": [], "execution_count": None}
    return {"cell_type": "code", "source": text, **blank}


def zipped(files: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def imported_tasks(text: str) -> set[str]:
    """The earlier tasks that a solution builds on."""
    found = set()
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.ImportFrom) and _is_exercise(node):
            found |= {alias.name for alias in node.names}
    return found & built_in.tasks.keys()


def _is_exercise(node: ast.ImportFrom) -> bool:
    return (node.module or "").rpartition(".")[2] in built_in.exercise_names


def _bindings(tree: ast.Module, task: str) -> Iterator[tuple[str, str]]:
    """Each top-level name, and what it stands for. Names with one meaning can be shared."""
    for node in tree.body:
        if isinstance(node, ast.Import):
            for alias in node.names:
                name = alias.asname or alias.name.partition(".")[0]
                yield name, alias.name if alias.asname else name
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                is_task = _is_exercise(node) and not alias.asname
                yield (
                    alias.asname or alias.name,
                    "task" if is_task else f"{node.module}.{alias.name}",
                )
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name, "task" if node.name == task else task
        else:
            for part in ast.walk(node):
                if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                    yield part.id, "task" if part.id == task else task


def _rename(tree: ast.Module, old: str, new: str) -> None:
    """Locals of the same name are renamed too, which changes nothing. Methods are not."""
    methods = {id(m) for c in ast.walk(tree) if isinstance(c, ast.ClassDef) for m in c.body}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id == old:
            node.id = new
        elif isinstance(node, ast.arg) and node.arg == old:
            node.arg = new
        elif isinstance(node, ast.alias) and (node.asname or node.name) == old:
            node.asname = new
        elif isinstance(node, ast.FunctionDef | ast.ClassDef) and id(node) not in methods:
            node.name = new if node.name == old else node.name
