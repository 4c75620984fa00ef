"""The screen and the keys of `foldwise watch`."""

import time
from contextlib import ExitStack

from rich.console import Console
from rich.live import Live
from rich.text import Text

from grader.course.catalogue import find_task
from grader.engine.result import TaskResult
from grader.errors import UsageError
from grader.report import terminal
from grader.report.console import text_width
from grader.sandbox.keyboard import keyboard
from grader.study.hints import hints_text, reveal
from grader.study.watcher import Watcher

POLL_SECONDS = 0.015
KEYS = "h hint   l list   c check all   q quit"


def _no_key(seconds: float) -> str:
    time.sleep(seconds)
    return ""


class WatchScreen:
    """Redraws a terminal in place. A pipe gets a line for each verdict, then the whole view."""

    def __init__(self, watcher: Watcher, console: Console) -> None:
        self.watcher, self.console = watcher, console
        self.hints = ""
        self.listing = False
        self.has_keys = False
        self._live: Live | None = None
        self._printed = ""

    def run(self) -> None:
        with ExitStack() as stack:
            read_key = stack.enter_context(keyboard())
            self.has_keys = read_key is not None
            if self.console.is_terminal and not self.console.is_dumb_terminal:
                self._live = stack.enter_context(
                    Live(console=self.console, screen=True, auto_refresh=False)
                )
            size = self.console.size
            while True:
                if self.watcher.poll():
                    self.hints, self.listing = "", False
                    self._draw()
                if self.watcher.busy:
                    self._draw(self.watcher.step())
                else:
                    self.watcher.prepare()
                pause = 0 if self.watcher.busy else POLL_SECONDS
                key = (read_key or _no_key)(pause).lower()
                if key in ("q", "\x03", "\x04"):
                    return
                if key or size != self.console.size:
                    size = self.console.size
                    self.press(key)
                    self._draw()

    def press(self, key: str) -> None:
        focus = self.watcher.focus()
        if key == "l":
            self.hints, self.listing = "", not self.listing
        elif key == "c":
            self.watcher.check_all()
            self.watcher.poll()
        elif key == "h" and focus:
            task, self.listing = find_task(focus.task), False
            try:
                seen = reveal(self.watcher.folder, task, focus)
                self.hints = hints_text(task, seen, text_width(self.console.width))
            except UsageError as error:
                self.hints = terminal.printable(str(error))

    def view(self, height: int = 1000) -> Text:
        """As much as fits: the table gives way to a failure, and the last lines always show."""
        watcher, width = self.watcher, text_width(self.console.width)
        result, focus = watcher.result(), watcher.focus()
        table = terminal.progress_table(result.tasks, watcher.pending)
        top = self._saved(width)
        if self.hints:
            top = [Text(self.hints)]
        elif self.listing:
            top = []
        elif focus and terminal.needs_attention(focus) and not watcher.problem:
            top.append(terminal.task_view(focus, width))
        if not self.hints and (notes := terminal.note_lines(result, width)):
            top.append(Text("\n").join(notes))
        bottom = [terminal.total_line(result), self._next(focus), self._keys()]
        body = self._lines(Text("\n\n").join(top)) if top else []
        footer = self._lines(Text("\n").join(bottom))
        room = max(height - len(footer) - 1, 1)
        rows = [Text()] * bool(body) + self._lines(table)
        if len(body) + len(rows) <= room or not body:
            body += rows
        if len(body) > room:
            # The newest hint comes last.
            body = body[-room:] if self.hints else [*body[: room - 1], Text("...", "dim")]
        return Text("\n").join([*body, Text(), *footer])

    def _saved(self, width: int) -> list[Text]:
        """The verdicts of the file that was saved."""
        watcher, lines = self.watcher, []
        results = [watcher.results[name] for name in watcher.edited if name not in watcher.pending]
        if passed := [result for result in results if result.status == "passed"]:
            names = ", ".join(result.task for result in passed)
            lines.append(Text("\n".join(terminal.wrap(f"Passed: {names}", width, "")), "green"))
        if results and terminal.has_praise(results[0]):
            lines.append(Text("\n".join(terminal.wrap(results[0].detail, width))))
        return lines

    def _next(self, focus: TaskResult | None) -> Text:
        if self.watcher.problem:
            return Text("Waiting for that to be put right.")
        if self.watcher.pending:
            return Text(f"Checking {self.watcher.pending[0]} ({len(self.watcher.pending)} to go)")
        chosen = focus and self.watcher.edited
        return terminal.next_step([focus] if focus and chosen else self.watcher.settled())

    def _keys(self) -> Text:
        return Text(
            f"Save a file to check it.   {KEYS if self.has_keys else 'Ctrl-C quits'}", "dim"
        )

    def _lines(self, text: Text) -> list[Text]:
        """A terminal's own wrapping would add rows that are not counted."""
        if not self._live:
            return list(text.split(allow_blank=True))
        width = self.console.width
        return [
            piece
            for line in text.split(allow_blank=True)
            for piece in line.divide(range(width, len(line), width))
        ]

    def _draw(self, verdict: TaskResult | None = None) -> None:
        if self._live:
            self._live.update(self.view(self.console.height), refresh=True)
            return
        if verdict and self.watcher.edited:
            self.console.print(Text(f"{verdict.task}: {terminal.STATES[verdict.status][0]}"))
        if not self.watcher.busy and ((view := self.view()).plain != self._printed or verdict):
            self._printed = view.plain
            self.console.print(Text("\n") + view + Text("\n"))
