"""Write live functions out as sources, so that a worker can try edits of them.

Only definitions, imports and plain constants are written: no cell is ever run a second time.
"""

import ast
import inspect
import sys
import textwrap
from types import FunctionType, ModuleType
from typing import Any

from grader.calling.spy import names_used
from grader.submission import Source, Submission


def live_submission(name: str, function: FunctionType) -> Submission | None:
    """`function` as the task `name`, with all that it uses. None if that cannot be written out."""
    if function.__name__ != name:
        return None
    files: dict[str, dict[int, str]] = {}
    preamble, functions, seen = [], [function], {name}
    try:
        for own in functions:
            lines, first = inspect.getsourcelines(own)
            start = next(n for n, line in enumerate(lines) if line.lstrip().startswith("def "))
            text = textwrap.dedent("".join(lines[start:]))
            files.setdefault(own.__code__.co_filename, {})[first + start] = text
            for used in sorted(names_used(own.__code__) & own.__globals__.keys() - seen):
                seen.add(used)
                value = own.__globals__[used]
                if _is_users(value, function) and value.__name__ == used:
                    functions.append(value)
                else:
                    preamble.append(_binding(used, value))
    except (OSError, StopIteration, ValueError, SyntaxError):
        return None
    sources = [Source("live", path, _at_their_lines(texts)) for path, texts in files.items()]
    return Submission((Source("live", "imports", "\n".join(preamble)), *sources))


def _is_users(value: Any, like: FunctionType) -> bool:
    if not isinstance(value, FunctionType):
        return False
    return value.__globals__ is like.__globals__ or "-packages" not in value.__code__.co_filename


def _binding(name: str, value: Any) -> str:
    """A statement that gives `name` this value. Raises ValueError or SyntaxError if none does."""
    if isinstance(value, ModuleType):
        return f"import {value.__name__} as {name}"
    own_name, module = getattr(value, "__name__", ""), getattr(value, "__module__", "")
    if module != "__main__" and getattr(sys.modules.get(module), own_name, None) is value:
        return f"from {module} import {own_name} as {name}"
    ast.literal_eval(repr(value))
    return f"{name} = {value!r}"


def _at_their_lines(texts: dict[int, str]) -> str:
    whole = ""
    for line, text in sorted(texts.items()):
        whole += "\n" * (line - 1 - whole.count("\n")) + text
    return whole
