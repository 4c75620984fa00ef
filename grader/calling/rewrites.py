"""Run the student's functions with edited code in them, and then put their own code back."""

import inspect
import marshal
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from types import FunctionType
from typing import Any

import numpy as np

from grader.calling.arguments import copied
from grader.calling.protocol import Rewrite
from grader.calling.spy import names_used, own_code, signature


@contextmanager
def rewritten(namespaces: Mapping[str, Any], rewrites: Sequence[Rewrite]) -> Iterator[None]:
    """Give functions their edited code for a while, under whatever names they are called."""
    with ExitStack() as undo:
        for rewrite in rewrites:
            found = _find(namespaces[rewrite.module], rewrite.name)
            forget = getattr(found, "cache_clear", None)  # results of other code must not be reused
            function: FunctionType = inspect.unwrap(found)
            # An edit may use NumPy, whether or not the student happens to have imported it as np.
            if "np" not in function.__globals__ and "np" not in names_used(own_code(function)):
                function.__globals__["np"] = np
                undo.callback(function.__globals__.pop, "np", None)
            undo.callback(setattr, function, "__code__", function.__code__)
            undo.callback(setattr, function, "__kwdefaults__", function.__kwdefaults__)
            if function.__kwdefaults__:  # a spy keeps its own there
                parameters = signature(function).parameters.values()
                function.__kwdefaults__ = {
                    one.name: one.default for one in parameters if one.default is not one.empty
                }
            function.__code__ = marshal.loads(rewrite.code)
            if forget:
                forget()
        yield


def recomputed(
    namespaces: Mapping[str, Any], rewrite: Rewrite, lookup: Callable[[str], Any]
) -> Any:
    """A variable's value by edited code, which is a function of the earlier variables."""
    code, namespace = marshal.loads(rewrite.code), namespaces[rewrite.module]
    earlier = code.co_varnames[: code.co_argcount]
    return FunctionType(code, namespace)(*(copied(lookup(name)) for name in earlier))


def _find(namespace: Mapping[str, Any], name: str) -> Any:
    """The function called `name`, or the method called "Class.name"."""
    owner, _, own = name.rpartition(".")
    found = vars(namespace[owner])[own] if owner else namespace[own]
    return found.fget if isinstance(found, property) else found
