"""Notice calls to a function, under whatever name it was imported.

The function's own code is swapped, so an alias made earlier is noticed too and no other call pays.
"""

import inspect
import sys
from collections.abc import Callable
from functools import cache
from types import CodeType, FunctionType
from typing import Any

SPY_FILE = "<spy>"


def spy(function: FunctionType, notice: Callable[[], None]) -> Callable[[], None]:
    """Call `notice` before every call of `function`. Returns the way to undo that."""
    code, keyword_defaults = function.__code__, function.__kwdefaults__
    original = FunctionType(
        code, function.__globals__, function.__name__, function.__defaults__, function.__closure__
    )
    original.__kwdefaults__ = keyword_defaults
    original.__qualname__ = function.__qualname__

    def noticed() -> FunctionType:
        notice()
        return original

    def undo() -> None:
        function.__code__, function.__kwdefaults__ = code, keyword_defaults
        vars(function).pop("__signature__", None)
        vars(function).pop("_own_code", None)

    vars(function).update(__signature__=signature(function), _own_code=code)
    function.__code__ = _stand_in(len(code.co_freevars), inspect.isgeneratorfunction(function))
    function.__kwdefaults__ = {"_noticed": noticed}
    return undo


def own_code(function: FunctionType) -> CodeType:
    """The code that a function was written with, also while it is being spied on."""
    code: CodeType = vars(function).get("_own_code", function.__code__)
    return code


def names_used(code: CodeType) -> set[str]:
    """The global and attribute names in compiled code, and in the functions inside it."""
    inner = (names_used(part) for part in code.co_consts if isinstance(part, CodeType))
    return set(code.co_names).union(*inner)


def signature(function: Callable[..., Any]) -> inspect.Signature:
    """A function's signature. Annotations are not evaluated, as their names may be undefined."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.FORWARDREF)
    return inspect.signature(function)


def plain_function(value: Any) -> FunctionType | None:
    """The Python function behind any decorators, if there is one that can be spied on."""
    try:
        function = inspect.unwrap(value) if callable(value) else None
    except Exception:  # an object that claims to have every attribute
        return None
    if not isinstance(function, FunctionType) or function.__code__.co_filename == SPY_FILE:
        return None
    asynchronous = inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
    return None if function.__code__.co_flags & asynchronous else function


@cache
def _stand_in(free_variables: int, generator: bool) -> CodeType:
    # Python insists that the new code has as many free variables as the old, and the same kind.
    cells = ", ".join(f"cell{number}" for number in range(free_variables))
    source = (
        f"def outer({cells}):\n"
        "    def spied(*args, _noticed, **kwargs):\n"
        f"        if False: [{cells}]\n"
        f"        return ({'yield from ' if generator else ''}_noticed()(*args, **kwargs))\n"
        "    return spied"
    )
    namespace: dict[str, Any] = {}
    exec(compile(source, SPY_FILE, "exec"), namespace)
    code: CodeType = namespace["outer"](*[None] * free_variables).__code__
    return code
