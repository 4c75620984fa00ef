"""IPython's syntax turned into plain Python, with every line where it was."""

import re

_TARGET = r"[\w.,*()\[\] ]{1,200}= *"
_TIMED = re.compile(rf"({_TARGET})?%time +(?:--no-raise-error +)?(?=\S)")
_CAPTURED = re.compile(rf"({_TARGET})(?:(!)(?!=)|%[A-Za-z])")
_COMMAND = re.compile(
    r"[%!?]"
    r"|[\w.*\[\]]+\?\??\s*(?:#.*)?$"
    r"|(?:python3? +-m +)?(?:pip3?|conda|mamba) +install\b"
)
_TOKEN = re.compile(r"""\\.?|'''|\"\"\"|['"#()\[\]{}]""")


def neutralise(text: str) -> str:
    """Replace shell, install, help and magic lines with `pass`. `%time f()` keeps `f()`."""
    without_comparisons = text.replace("!=", "")
    if not any(sign in without_comparisons for sign in ("%", "!", "?", " install")):
        return text
    lines = []
    statement = _Statement()
    in_command = False
    for line in text.split("\n"):
        if in_command:
            in_command = line.endswith("\\")
            lines.append("")
            continue
        if not statement.is_open:
            code = line.lstrip()
            indent = line[: len(line) - len(code)]
            if timed := _TIMED.match(code):
                code = (timed[1] or "") + code[timed.end() :]
            if replacement := _replacement(code):
                in_command = line.endswith("\\")
                code = replacement
            line = indent + code
        statement.scan(line)
        lines.append(line)
    return "\n".join(lines)


def _replacement(code: str) -> str | None:
    if _COMMAND.match(code):
        return "pass"
    if captured := _CAPTURED.match(code):
        return captured[1] + ("[]" if captured[2] else "None")
    return None


class _Statement:
    """Tracks whether the next line continues a statement. `tokenize` stops at the first magic."""

    def __init__(self) -> None:
        self.quote = ""
        self.brackets = 0
        self.is_open = False

    def scan(self, line: str) -> None:
        token = ""
        for token in _TOKEN.findall(line):
            if self.quote:
                if token.startswith(self.quote):
                    self.quote = ""
            elif token == "#":
                break
            elif token[0] in "'\"":
                self.quote = token
            elif token in "([{":
                self.brackets += 1
            elif token in ")]}":
                self.brackets = max(0, self.brackets - 1)
        backslash = token == "\\"
        if len(self.quote) == 1 and not backslash:
            self.quote = ""
        self.is_open = bool(self.quote or self.brackets or backslash)
