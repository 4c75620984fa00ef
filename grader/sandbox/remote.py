"""Call one student's code in a worker, and survive whatever it does there."""

import contextlib
import pickle
import re
import signal
import threading
from pathlib import Path
from typing import Any

from grader.errors import GraderFault
from grader.sandbox import wire
from grader.sandbox.launcher import Launcher, Process
from grader.sandbox.meter import POLL_SECONDS, Meter, overdrawn
from grader.sandbox.program import Program, Statement
from grader.sandbox.protocol import (
    Problem,
    Reply,
    Request,
    Stopped,
    printable,
    read_problem,
    read_reply,
)
from grader.sandbox.submission import Source, Submission
from grader.sandbox.worker import CRASH_FILE

_GARBLED = "interfered with the grader's own code"
# After this many top-level statements of a role had to be stopped, the rest are not tried.
_STOPS_ALLOWED = {"scratch": 3, "needed": 4, "definition": 4, "import": 4}


class Exchange(threading.Thread):
    """One request and its reply. It blocks on the pipes, so that the meter never has to."""

    def __init__(self, process: Process, frames: list[bytes], statements: list[Statement]) -> None:
        super().__init__(daemon=True)
        self.process, self.frames, self.statements = process, frames, statements
        self.statement: Statement | None = None
        self.beat: list[Any] = [0, None, None, None, []]
        self.message: dict[str, Any] | None = None
        self.garbled = False

    def run(self) -> None:
        try:
            for frame in self.frames:
                wire.write_frame(self.process.requests, frame)
            while self.message is None:
                self._receive(dict(wire.decode(wire.read_frame(self.process.replies))))
        except (EOFError, OSError):
            pass
        except Exception:
            self.garbled = True

    def _receive(self, message: dict[str, Any]) -> None:
        if "statement" in message:
            number = message["statement"]
            self.statement = None if number is None else self.statements[number]
        elif "beat" in message:
            calls, case, file, line, called = message["beat"]
            place = (printable(file), line and int(line) % 2**31) if file else (None, None)
            self.beat = [int(calls), int(case), *place, [str(name) for name in called]]
        else:
            self.message = message


class RemoteRunner:
    """Keeps one worker for as long as it is fit for the next task."""

    def __init__(self, launcher: Launcher, program: Program) -> None:
        self.launcher, self.program, self.limits = launcher, program, launcher.limits
        self.failures: dict[int, Problem] = {}
        self._stopped: list[Statement] = []
        self._skipped: set[int] = set()
        self._process: Process | None = None
        self._exchange: Exchange | None = None
        self._served: set[str] = set()  # the names that this worker has been asked for
        self._shared: set[str] = set()  # the names that have had a worker after another name
        self._only_for: str | None = None
        self._rehearsal = False

    def run(self, request: Request) -> Reply:
        module = self.program.homes[request.name].module
        if self._only_for not in (None, module):
            self.close()
        while True:
            shared = bool(self._served - {request.name})
            try:
                reply = self._ask(request, module)
            except Stopped as stopped:
                statement = self._wind_up(stopped)
                # An earlier task may have left its memory, files or timers behind.
                if shared and stopped.cause not in ("cpu", "waiting"):
                    continue
                if statement is None or statement.number in self._skipped:
                    raise
                self._skip(statement, stopped)
            else:
                if shared:
                    self._shared.add(request.name)
                return reply

    def forget(self, name: str) -> bool:
        if name not in self._shared:
            return False
        self._shared.remove(name)
        self.close()
        return True

    def close(self) -> int:
        process, self._process = self._process, None
        self._served, self._only_for = set(), None
        if process is None:
            return 0
        status = process.end()
        if self._exchange:
            self._exchange.join(1)
        # A process that escaped an unconfined worker may hold the pipes, and so the thread.
        if not (self._exchange and self._exchange.is_alive()):
            for pipe in (process.requests, process.replies):
                with contextlib.suppress(OSError):
                    pipe.close()
        return status

    def _ask(self, request: Request, module: str) -> Reply:
        frames = [pickle.dumps(request, pickle.HIGHEST_PROTOCOL)]
        if self._process is None:
            self._process = self.launcher.start()
            frames.insert(0, pickle.dumps((self.program, self._skipped, self.limits)))
        self._served.add(request.name)
        exchange = self._exchange = Exchange(self._process, frames, self.program.statements)
        meter = Meter(self._process.pid, self._process.scratch, self.limits)
        exchange.start()
        exchange.join(POLL_SECONDS)
        while exchange.is_alive():
            statement = exchange.statement
            step = statement.number if statement else ("call", exchange.beat[0])
            meter.poll(step, self._allowance(request, statement))
            exchange.join(POLL_SECONDS)
        if exchange.message is None:
            raise Stopped("crash", "")
        return self._accept(exchange.message, request, module)

    def _wind_up(self, stopped: Stopped) -> Statement | None:
        """End the worker, complete the account of the stop, and return the statement it was in."""
        exchange, crash = self._exchange, self._crash_place()
        assert exchange
        status = self.close()
        _, stopped.case, stopped.file, stopped.line, stopped.called = exchange.beat
        if stopped.cause == "crash":
            stopped.case, (stopped.file, stopped.line) = None, crash
        if not stopped.args[0]:
            stopped.args = (_GARBLED if exchange.garbled else _ending(status),)
        return exchange.statement

    def _crash_place(self) -> tuple[str | None, int | None]:
        report = ""
        if self._process and (path := Path(self._process.scratch, CRASH_FILE)).is_file():
            with contextlib.suppress(OSError), path.open(errors="replace") as file:
                report = file.read(20_000)
        for name, line in re.findall(r'File "(.*)", line (\d{1,9}) in', report):
            if name in self.program.filenames:
                return self.program.filenames[name], int(line)
        return None, None

    def _allowance(self, request: Request, statement: Statement | None) -> float:
        if statement is None:
            return self.limits.data_call_seconds if request.heavy else self.limits.call_seconds
        if statement.role == "scratch":
            return self.limits.scratch_seconds
        # An import may have to compile a large library, and an answer may run its experiment.
        patient = statement.role == "import" or statement.binds & self.program.wanted.keys()
        return self.limits.data_call_seconds if patient else self.limits.call_seconds

    def _accept(self, message: dict[str, Any], request: Request, module: str) -> Reply:
        if "overdrawn" in message:
            raise overdrawn(str(message["overdrawn"]), self.limits)
        if "fault" in message:
            self._rule_out_our_fault(request, printable(message["fault"], 100_000)[-2000:])
            raise Stopped("crash", f"{_GARBLED}, or with the objects that it was given")
        try:
            tainted = [str(cause) for cause in message["tainted"]]
            reply = read_reply(message)
            failures = {
                self.program.statements[number].number: read_problem(record) or Problem("", "")
                for number, record in message["failures"]
            }
            if len(reply.outcomes) != len(request.cases):
                raise ValueError
        except (ValueError, TypeError, LookupError, OverflowError):
            raise Stopped("crash", _GARBLED) from None
        self.failures |= failures
        errors = [*failures.values(), *(outcome.error for outcome in reply.outcomes)]
        if "call" in tainted or any(error and error.kind == "MemoryError" for error in errors):
            self._skipped |= {n for n, error in failures.items() if error.kind == "MemoryError"}
            self.close()
        elif "module" in tainted:
            self._only_for = module
        return reply

    def _rule_out_our_fault(self, request: Request, fault: str) -> None:
        """A driver failed. The fault is ours if it also fails with no student's code near it."""
        self.close()
        if self._rehearsal:
            raise GraderFault(fault)
        idle = Source("idle", "idle.py", f"def {request.name}(*args): pass")
        runner = RemoteRunner(self.launcher, Program(Submission((idle,)), {request.name: "idle"}))
        runner._rehearsal = True
        with contextlib.closing(runner):
            runner.run(request)

    def _skip(self, statement: Statement, stopped: Stopped) -> None:
        self.failures[statement.number] = Problem("Stopped", f"it {stopped}")
        self._skipped.add(statement.number)
        self._stopped.append(statement)
        (siblings,) = [all_ for all_ in self.program.modules.values() if statement in all_]
        alike = [other for other in siblings if other.role == statement.role]
        if sum(other in self._stopped for other in alike) >= _STOPS_ALLOWED[statement.role]:
            for other in alike[alike.index(statement) + 1 :]:
                self._skipped.add(other.number)
                message = "not run: too much of the code before it had to be stopped"
                self.failures[other.number] = Problem("Skipped", message)


def _ending(status: int) -> str:
    if status >= 0:
        return f"ended the Python process (exit status {status})"
    return f"crashed the Python process ({signal.strsignal(-status) or -status})"
