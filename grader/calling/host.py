"""Load a student's code and answer requests about it, in whichever process this is."""

import io
import os
import pkgutil
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from functools import cache, partial
from itertools import takewhile
from types import FrameType
from typing import Any

from grader.calling.arguments import copied
from grader.calling.banned_calls import Bans
from grader.calling.call import Call, StudentError, directly
from grader.calling.chance import Chance
from grader.calling.loader import Loader, MissingFromModule, loaded_here
from grader.calling.protocol import Request, Trial
from grader.calling.rewrites import recomputed, rewritten
from grader.calling.spy import SPY_FILE, plain_function, spy
from grader.calling.top_level import AS_CHECKED, TopLevel, close_finished_figures
from grader.calling.tracebacks import called_from, frame_at_fault, message_of, shapes_in
from grader.calling.tracing import Tracer
from grader.source.statements import Statement
from grader.source.student_code import StudentCode

MAX_OUTPUT = 2000
_SLOW_TO_REACH = ("MemoryError", "RecursionError", "EnormousResult")
_driver = cache(pkgutil.resolve_name)


class Output(io.TextIOBase):
    """Keeps the start of what is printed, and counts the rest."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self.text = ""
        self.writes = 0
        self.buffer = self

    def write(self, text: str | bytes) -> int:
        self.writes += 1
        if len(self.text) < MAX_OUTPUT:
            start = text[: MAX_OUTPUT - len(self.text)]
            self.text += start if isinstance(start, str) else start.decode(errors="replace")
        return len(text)

    def fileno(self) -> int:
        return 1

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        pass

    def reconfigure(self, **settings: Any) -> None:
        pass


class Host:
    """Loads one student's code, and calls its tasks.

    `announce` is told which top-level statement is running, so that a stuck one can be named.
    """

    def __init__(
        self,
        code: StudentCode,
        bans: Bans,
        skipped: Iterable[int] = (),
        announce: Callable[[int | None], None] = lambda statement: None,
    ) -> None:
        self.code, self.bans, self.announce = code, bans, announce
        self.skipped = set(skipped)
        self.loader = Loader(code, self._execute)
        self.top_level = TopLevel(code, self.loader.namespaces)
        if code.supplied:
            right, names = code.supplied
            with loaded_here(right, ()) as loader:  # no import will find its modules afterwards
                self.loader.supply({name: loader.lookup(name) for name in names})
        bans.is_students = self.loader.is_students
        self.cleanup = ExitStack()
        self.failures: dict[int, list[Any]] = {}
        self.called: set[str] = set()
        self.chance = Chance(self.loader.is_students)
        self.case = 0
        self.earlier: list[str] = []  # the tasks before the one that is being asked for
        self.statement: int | None = None
        self.on_error: Callable[[BaseException], None] = lambda error: None
        self.on_loaded: Callable[[], None] = lambda: None
        self.on_called: Callable[[], None] = lambda: None
        self.on_call: Callable[[], None] = lambda: None
        self.on_step: Callable[[int], None] = lambda number: None
        self.audit: Callable[[], None] = lambda: None
        self.repair: Callable[[], None] = lambda: None  # undoes changes to libraries
        self.lookup: Callable[[str], Any] = self.loader.lookup
        self.capture = True

    def answer(self, request: Request) -> dict[str, Any]:
        for ban in self.bans.faults.keys() & request.bans:
            raise ValueError(self.bans.faults[ban])
        output = Output()
        with ExitStack() as stack:
            if self.capture:
                stack.enter_context(redirect_stdout(output))
                stack.enter_context(redirect_stderr(Output()))
            outcomes = self._outcomes(request, output)
        for number in self.loader.out_of_time:
            message = "not run: the scratch code before it used up its time"
            self.failures[number] = ["Skipped", message, None, None, None]
        return {
            "outcomes": outcomes,
            "called": sorted(self.called - {request.name}),
            "output": output.text,
            "failures": list(self.failures.items()),
        }

    def folder_of(self, task: str) -> str:
        """The working folder for a task: the one that holds its file."""
        folder = os.path.dirname(self.loader.path_of(self.code.definitions[task].module))
        return folder if os.path.isdir(folder) else self.loader.root

    def watch(self, name: str, value: Any) -> None:
        """Record calls to one of the student's own functions."""
        function = plain_function(value)
        if function and self.loader.is_students(function.__globals__):
            self.cleanup.callback(spy(function, partial(self._was_called, name)))

    def place(self, frames: Iterable[tuple[FrameType, int]]) -> tuple[str | None, int | None]:
        """The file and line of the first of these frames that is the student's."""
        for frame, line in frames:
            if self._is_students(frame):
                path = frame.f_code.co_filename
                return self.code.filenames.get(path, path), line
        return None, None

    def _is_students(self, frame: FrameType) -> bool:
        return frame.f_code.co_filename != SPY_FILE and self.loader.is_students(frame.f_globals)

    def _outcomes(self, request: Request, output: Output) -> list[list[Any]]:
        self.case = 0
        self.called = {request.name}
        self.earlier = list(takewhile(lambda name: name != request.name, self.code.wanted))
        self.chance.before_loading()
        try:
            target = self.lookup(request.name)
        except Exception as error:
            if not (request.trials and request.name in self.code.variables):
                problem = self._failure_in(request.name) or self._describe(error)
                return [[None, {}, problem, None, False]] * len(request.cases)
            target = None  # each trial computes it
        self.on_loaded()
        output.text = ""
        self.chance.rewind(self.loader.namespaces.values())
        outcomes = []
        for self.case, (driver, arguments) in enumerate(request.cases):
            call, writes = Call(target, request.own_randomness, self.on_call), output.writes
            call.begin_step, call.describe = self.on_step, self._describe
            call.name, call.find = request.name, partial(self._find, request.name)
            if request.name in self.top_level.as_checked:
                call.seen[AS_CHECKED] = self.top_level.as_checked[request.name]
            # A driver could hand the case's own objects to the student's code.
            given = arguments if _driver(driver) is directly else copied(arguments, live=True)
            drive = partial(_driver(driver), call, **given)
            tracers = [self._tracer(trial) for trial in request.trials[self.case : self.case + 1]]
            if tracers:
                drive = partial(self._edited, tracers[0], call, drive)
            with self.chance.in_case(request.seeds[self.case] if request.seeds else ""):
                outcome = self._drive(request, call, drive)
            outcomes.append([*outcome, output.writes > writes, *([*t.trace()] for t in tracers)])
            exhausted = outcome[2] and outcome[2][0] in _SLOW_TO_REACH
            if exhausted and not request.trials:
                # Once is enough.
                return outcomes + outcomes[-1:] * (len(request.cases) - len(outcomes))
        return outcomes

    def _tracer(self, trial: Trial) -> Tracer:
        return Tracer(trial, {id(namespace) for namespace in self.loader.namespaces.values()})

    def _edited(self, tracer: Tracer, call: Call, drive: Callable[[], Any]) -> Any:
        """Run one case with its edits in place. Any exception counts as the edited code's own."""
        namespaces, rewrites = self.loader.namespaces, tracer.trial.rewrites
        try:
            if call.name in self.code.variables:
                with call.blamed(), tracer.running():
                    call.target = recomputed(namespaces, rewrites[0], self.lookup)
                return drive()
            with rewritten(namespaces, rewrites), tracer.running():
                return drive()
        except StudentError:
            raise
        except Exception as error:
            raise StudentError from error

    def _find(self, task: str, name: str) -> Any:
        """Another task, or a name in this task's module. Raises LookupError or NameError."""
        if name in self.code.definitions:
            return self.lookup(name)
        namespaces = self.loader.namespaces  # of live objects, they are listed by task
        return (namespaces.get(self.code.definitions[task].module) or namespaces[task])[name]

    def _failure_in(self, name: str) -> list[Any] | None:
        """The first exception among the statements that compute this variable."""
        numbers = self.code.variables[name].statements if name in self.code.variables else ()
        return next((self.failures[n] for n in numbers if n in self.failures), None)

    def _note_banned(self, calls: dict[str, list[Any]], ban: str, name: str) -> None:
        if ban not in calls:
            place = self.place(traceback.walk_stack(sys._getframe()))
            calls[ban] = ["banned-call", "", *place, name]

    def _drive(self, request: Request, call: Call, drive: Callable[[], Any]) -> list[Any]:
        calls: dict[str, list[Any]] = {}
        value = error = None
        try:
            with self.bans.reporting(partial(self._note_banned, calls), request.bans):
                value = drive()
        except StudentError as raised:
            error = self._describe(raised.__cause__ or raised)
        broke = [*self.top_level.banned_calls_for(request.name, request.bans), *calls.values()]
        broke += [[rule, "", None, None, subject] for rule, subject in call.broke]
        return [value, call.seen, error, broke[0] if broke else None]

    def _execute(self, statement: Statement, run: Callable[[], None]) -> bool:
        if statement.number in self.skipped and not statement.inert:
            return False
        self.top_level.before(statement)
        if statement.inert:
            run()
        else:
            self._supervise(statement, run)
        if statement.role != "import":
            for name in statement.binds & self.code.wanted.keys():
                for namespace in self.loader.namespaces.values():
                    self.watch(name, namespace.get(name))
        return statement.number not in self.failures

    def _supervise(self, statement: Statement, run: Callable[[], None]) -> None:
        outer, self.statement = self.statement, statement.number
        self.announce(self.statement)
        self.failures.pop(statement.number, None)
        streams = sys.stdout, sys.stderr
        noting = partial(self._note_banned, self.top_level.banned_calls[statement.number])
        bans = self.bans.every if statement.number in self.top_level.computing else ()
        try:
            try:
                with self.chance.in_statement(statement.binds), self.bans.reporting(noting, bans):
                    run()
                close_finished_figures(self.code, statement)
            finally:
                self.repair()
        except BaseException as error:
            self.failures[statement.number] = self._describe(error)
        if self.capture:
            sys.stdout, sys.stderr = streams
        self.audit()
        self.statement = outer
        self.announce(outer)

    def _describe(self, error: BaseException) -> list[Any]:
        self.on_error(error)
        try:
            message = message_of(error)
            subject = error.name if isinstance(error, NameError | AttributeError) else None
        except BaseException:
            message, subject = "", None
        kind = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
        at, inside = frame_at_fault(error, self._is_students, self.earlier)
        place, shapes = self.place([at] if at else []), shapes_in(at[0]) if at else {}
        library = called_from(at[0], error) if at else None
        undefined = isinstance(error, NameError | MissingFromModule)
        kind = "AttributeError" if isinstance(error, MissingFromModule) else kind
        subject = subject if type(subject) is str else None
        return [kind, message, *place, subject, undefined, inside, shapes, library]

    def _was_called(self, name: str) -> None:
        if self.statement is None and name not in self.called:
            self.called.add(name)
            self.on_called()
