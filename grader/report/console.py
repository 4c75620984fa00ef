"""Print on any terminal: with or without colour, through a pipe, in any code page."""

import codecs
import io
import os
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console

_SPELLINGS = {
    **dict.fromkeys("·×", "*"),
    **dict.fromkeys("−–—", "-"),
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("“”", '"'),
    **{"±": "+/-", "²": "^2", "³": "^3", "½": "1/2", "‖": "||", "√": "sqrt", "∞": "inf"},
    **{"≤": "<=", "≥": ">=", "≠": "!=", "≈": "~", "→": "->", "…": "..."},
}


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    character = error.object[error.start]
    name = unicodedata.name(character, "")
    greek = name.split()[-1].lower() if name.startswith("GREEK") else None
    return _SPELLINGS.get(character) or greek or ascii(character)[1:-1], error.start + 1


codecs.register_error("foldwise", _spell_out)


def encodable(text: str, encoding: str | None) -> str:
    """The text with γ as gamma, and so on, where the encoding lacks the character."""
    return text.encode(encoding or "ascii", "foldwise").decode(encoding or "ascii")


def open_console(stderr: bool = False) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="foldwise")
    return Console(
        stderr=stderr,
        color_system=None if os.environ.get("NO_COLOR") else "auto",
        markup=False,
        emoji=False,
        highlight=False,
        soft_wrap=True,
    )


def text_width(columns: int) -> int:
    """Long lines are hard to read, however wide the window."""
    return min(columns, 100)


@contextmanager
def activity() -> Iterator[Callable[[str], None]]:
    """Say what is going on, in a line that vanishes. Only a terminal on stderr sees it."""
    from rich.text import Text

    console = open_console(stderr=True)
    if not console.is_terminal:
        yield lambda doing: None
        return
    with console.status("Starting", spinner="line") as status:
        yield lambda doing: status.update(Text(doing))
