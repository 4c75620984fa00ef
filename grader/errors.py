"""The errors that reach a user as one clear sentence."""

import difflib
from collections.abc import Collection, Iterator
from contextlib import contextmanager


class UsageError(Exception):
    """The call or its input is wrong, and the message says how. Exit status 2."""


class GraderFault(Exception):
    """The grader itself failed. It is never a student's zero. Exit status 3."""


@contextmanager
def inside(place: object) -> Iterator[None]:
    """Put a file, a section or a row in front of any `UsageError`."""
    try:
        yield
    except UsageError as error:
        raise UsageError(f"{place}: {error}") from None


def require_known(name: object, choices: Collection[str], what: str) -> None:
    """Raise `UsageError`, with the likeliest choice, unless `name` is one of them."""
    if isinstance(name, str) and name in choices:
        return
    typed = str(name).lower()
    likely = [choice for choice in choices if typed and choice.lower().startswith(typed)]
    likely += difflib.get_close_matches(typed, choices, n=1)
    likely += [choice for choice in choices if typed and typed in choice.lower()]
    listed = ", ".join(filter(None, choices))
    advice = f"Did you mean {likely[0]}?" if likely else f"Choose from: {listed}." * bool(listed)
    raise UsageError(f"There is no {what} {name!r}. {advice}".strip())
