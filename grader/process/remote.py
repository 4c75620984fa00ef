"""Call one student's code in a worker, and survive whatever it does there."""

import contextlib
import pickle
import re
import signal
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.calling import work_folder
from grader.calling.protocol import (
    Limits,
    Problem,
    Reply,
    Request,
    Stopped,
    printable,
    read_problem,
    read_reply,
)
from grader.errors import GraderFault
from grader.process.exchange import Exchange
from grader.process.launcher import Launcher, Process
from grader.process.meter import POLL_SECONDS, Meter, overdrawn, too_slow
from grader.process.scratch import CRASH_FILE, Usage, disk_has_room, has_grown, usage
from grader.source.statements import Statement
from grader.source.student_code import StudentCode
from grader.submission import Source, Submission

_GARBLED = "interfered with the grader's own code"
# After this many top-level statements of a role had to be stopped, the rest are not tried.
_STOPS_ALLOWED = {"scratch": 3, "extra": 3, "needed": 4, "definition": 4, "import": 4}
ATTEMPTS = 3  # at a request that the machine disturbs
_DYING_SECONDS = 2  # for a worker that has closed its pipes
# No accident in a worker raises these, and confined code can send no signal.
_FROM_OUTSIDE = ("SIGKILL", "SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT")


class Disturbed(GraderFault):
    """The machine, and not the student's code, kept a request from finishing."""


class RemoteRunner:
    """Keeps one worker for as long as it is fit for the next task.

    `run` raises `Stopped` for what the student's code did, and `GraderFault` for what the machine
    did. Which it was is decided from outside the worker, never from what the worker says.
    """

    def __init__(self, launcher: Launcher, code: StudentCode) -> None:
        self.launcher, self.code, self.limits = launcher, code, launcher.limits
        self.failures: dict[int, Problem] = {}
        self._stopped: list[Statement] = []
        self._skipped: set[int] = set()
        self._process: Process | None = None
        self._exchange: Exchange | None = None
        self._served: set[str] = set()  # the names that this worker has been asked for
        self._shared: set[str] = set()  # the names that have had a worker after another name
        self._only_for: str | None = None
        self._rehearsal = False
        self._has_code = False
        self._given = Usage()  # the data files in the worker's scratch folder
        self._failed_starts = 0

    def run(self, request: Request) -> Reply:
        if self._only_for not in (None, self.code.definitions[request.name].module):
            self.close()
        disturbances = 0
        crashes: Counter[int | None] = Counter()  # by top-level statement
        while True:
            shared = bool(self._served - {request.name})
            try:
                reply = self._accept(self._ask(request), request, first=not disturbances)
            except Disturbed:
                self.close()
                if (disturbances := disturbances + 1) == ATTEMPTS:
                    raise
            except Stopped as stopped:
                statement = self._wind_up(stopped)
                if stopped.cause == "crash":
                    crashes[place := statement.number if statement else None] += 1
                    if crashes[place] == 1:
                        continue  # on Windows, a kill from outside looks like a crash
                # An earlier task may have left its memory, files or timers behind.
                if shared and stopped.cause not in ("cpu", "waiting"):
                    continue
                if statement is None or statement.number in self._skipped:
                    raise
                self._skip(statement, stopped)
            except BaseException:
                self.close()
                raise
            else:
                if shared:
                    self._shared.add(request.name)
                return reply

    def another(self, code: StudentCode) -> "RemoteRunner":
        """A new runner for a variant of this code. It skips the statements that hung here."""
        other = RemoteRunner(self.launcher, code)
        # A statement that now has more time gets another try.
        ours, theirs = self.code.statements, code.statements
        other._skipped = {n for n in self._skipped if ours[n].role == theirs[n].role}
        if code.is_in_order == self.code.is_in_order:
            other.failures = dict(self.failures)
        else:
            other.failures = {n: self.failures[n] for n in other._skipped & self.failures.keys()}
        return other

    def take_over(self, other: "RemoteRunner") -> bool:
        """Reuse the worker of `other` if its code left no visible trace, and say whether it did.

        A verdict reached there must be confirmed in a new worker.
        """
        if self._process or other._process is None or other._only_for or other.code.submission.data:
            return False
        self._process, other._process = other._process, None
        return True

    def forget(self, name: str) -> bool:
        if name not in self._shared:
            return False
        self._shared.remove(name)
        self.close()
        return True

    def close(self, grace: float = 0) -> int | None:
        """End the worker. Returns its exit status if it ends by itself within `grace` seconds."""
        process, self._process = self._process, None
        self._served, self._only_for, self._has_code = set(), None, False
        if process is None:
            return None
        status = process.end(grace)
        if self._exchange:
            self._exchange.join(1)
        # A process that escaped an unconfined worker may hold the pipes, and so the thread.
        if not (self._exchange and self._exchange.is_alive()):
            process.close_pipes()
        return status

    def _start(self) -> Process:
        """Start a worker, trying again on failure. After three failures in a row it tries once."""
        while True:
            try:
                process = self.launcher.start()
            except GraderFault:
                self._failed_starts += 1
                if self._failed_starts >= ATTEMPTS:
                    raise
            else:
                self._failed_starts = 0
                return process

    def _ask(self, request: Request) -> dict[str, Any]:
        launcher = self.launcher
        launcher.check_in()
        if request.is_quick_trial and request.name not in self._served:
            loading = replace(request, cases=[], trials=(), seeds=())  # it has the usual limits
            self._accept(self._ask(loading), loading, first=True)
        process = self._process = self._process or self._start()
        process.limit_growth(self._spare_mb(request) if request.name in self._served else None)
        frames = [pickle.dumps(request, pickle.HIGHEST_PROTOCOL)]
        if not self._has_code:
            self._copy_data_files(process.scratch)
            frames.insert(0, pickle.dumps((self.code, self._skipped, self.limits, self._given)))
        self._served.add(request.name)
        limits = self._limits_for(request)
        meter = Meter(process.pid, process.scratch, self._given, limits, launcher.slowness)
        exchange = self._exchange = Exchange(
            process,
            frames,
            self.code.statements,
            lambda statement: self._allowance(request, statement) * meter.slowness,
        )
        exchange.loaded, self._has_code = self._has_code, True
        exchange.start()
        exchange.join(POLL_SECONDS)
        while exchange.is_alive():
            launcher.check_in()
            if not meter.poll(exchange.step, self._allowance(request, exchange.statement)):
                exchange.join(1)  # it is dead, and may have had last words
                break
            exchange.join(POLL_SECONDS)
        if exchange.overran:
            raise too_slow(self._allowance(request, exchange.statement))
        if exchange.garbled:
            raise Stopped("crash", _GARBLED)
        if exchange.message is None:
            raise self._death(exchange)
        return exchange.message

    def _copy_data_files(self, scratch: str) -> None:
        try:
            work_folder.fill(scratch, self.code)
        except OSError as error:
            raise _full_disk() from error
        self._given = usage(scratch, Usage(sys.maxsize, sys.maxsize))

    def _death(self, exchange: Exchange) -> Stopped | Disturbed:
        """The exception for a dead worker: Disturbed if the machine ended it, else Stopped."""
        place = self._crash_place()
        status = self.close(_DYING_SECONDS)
        if not exchange.loaded:  # none of the student's code has run
            return Disturbed(f"The worker died while starting (exit status {status}).")
        for name in _FROM_OUTSIDE:
            if hasattr(signal, name) and status == -getattr(signal, name):
                return Disturbed(
                    f"The worker was killed from outside ({name}). Is the machine short of memory?"
                )
        stopped = Stopped("crash", _ending(status))
        stopped.file, stopped.line = place
        return stopped

    def _rule_out_full_disk(self, failed: bool, first: bool) -> None:
        """Raise Disturbed if a full disk may be why the code `failed`, so that it is run again."""
        # A write that fails as its file is closed raises nothing.
        wrote = self._process and has_grown(self._process.scratch, self._given)
        if failed or (wrote and not disk_has_room(2**16)):
            self.close()  # what the code itself holds, in unlinked files too, must not count
            full = not disk_has_room(self.limits.disk_mb * 2**20)
            if full or first:
                raise _full_disk()

    def _wind_up(self, stopped: Stopped) -> Statement | None:
        """End the worker, complete the account of the stop, and return the statement it was in."""
        assert self._exchange
        self.close()
        case, file, line, stopped.called = self._exchange.beat
        stopped.step = self._exchange.drivers_step
        if stopped.cause != "crash":
            stopped.case, stopped.file, stopped.line = case, file, line
        return self._exchange.statement

    def _crash_place(self) -> tuple[str | None, int | None]:
        report = ""
        if self._process and (path := Path(self._process.scratch, CRASH_FILE)).is_file():
            with contextlib.suppress(OSError), path.open(errors="replace") as file:
                report = file.read(20_000)
        for name, line in re.findall(r'File "(.*)", line (\d{1,9}) in', report):
            if name in self.code.filenames:
                return self.code.filenames[name], int(line)
        return None, None

    def _limits_for(self, request: Request) -> Limits:
        """A quick trial of edited code gets half the memory, unless that is under 512 MB."""
        most = self.limits.memory_mb
        less = replace(self.limits, memory_mb=min(most, max(most // 2, 512)))
        return less if request.is_quick_trial else self.limits

    def _spare_mb(self, request: Request) -> int | None:
        """The memory that a quick trial may add to the loaded code's. None for other requests."""
        share = 2 if request.heavy else 8
        return max(self.limits.memory_mb // share, 128) if request.is_quick_trial else None

    def _allowance(self, request: Request, statement: Statement | None) -> float:
        if statement is None:
            whole = self.limits.data_call_seconds if request.heavy else self.limits.call_seconds
            return whole / 2 if request.is_quick_trial else whole
        if statement.role == "scratch":
            return self.limits.scratch_seconds
        # An import may have to compile a large library, and an answer may run its experiment.
        patient = statement.role == "import" or statement.binds & self.code.wanted.keys()
        return self.limits.data_call_seconds if patient else self.limits.call_seconds

    def _accept(self, message: dict[str, Any], request: Request, first: bool) -> Reply:
        if "overdrawn" in message:
            raise overdrawn(str(message["overdrawn"]), self.limits)
        if "fault" in message:
            self._rule_out_our_fault(request, printable(message["fault"], 100_000)[-2000:])
            raise Stopped("crash", f"{_GARBLED}, or with the objects that it was given")
        try:
            tainted = [str(cause) for cause in message["tainted"]]
            reply = read_reply(message)
            failures = {
                self.code.statements[number].number: read_problem(record) or Problem("", "")
                for number, record in message["failures"]
            }
            if len(reply.outcomes) != len(request.cases):
                raise ValueError
        except (ValueError, TypeError, LookupError, OverflowError):
            raise Stopped("crash", _GARBLED) from None
        raised = [outcome.error for outcome in reply.outcomes]
        errors = [*failures.values(), *raised]
        new = [failure for number, failure in failures.items() if number not in self.failures]
        self._rule_out_full_disk(any(e and e.kind == "OSError" for e in (*new, *raised)), first)
        self.failures |= failures
        if "call" in tainted or any(error and error.kind == "MemoryError" for error in errors):
            self._skipped |= {n for n, error in failures.items() if error.kind == "MemoryError"}
            self.close()
        elif "module" in tainted:
            self._only_for = self.code.definitions[request.name].module
        return reply

    def _rule_out_our_fault(self, request: Request, fault: str) -> None:
        """After a driver has failed, raise GraderFault if it also fails on an empty function."""
        self.close()
        if self._rehearsal:
            raise GraderFault(fault)
        idle = Source("idle", "idle.py", f"def {request.name}(*args): pass")
        runner = RemoteRunner(
            self.launcher, StudentCode(Submission((idle,)), {request.name: "idle"})
        )
        runner._rehearsal = True
        with contextlib.closing(runner):
            runner.run(request)

    def _skip(self, statement: Statement, stopped: Stopped) -> None:
        self.failures[statement.number] = Problem("Stopped", f"it {stopped}")
        self._skipped.add(statement.number)
        self._stopped.append(statement)
        (siblings,) = [all_ for all_ in self.code.modules.values() if statement in all_]
        alike = [other for other in siblings if other.role == statement.role and not other.inert]
        if sum(other in self._stopped for other in alike) >= _STOPS_ALLOWED[statement.role]:
            for other in alike[alike.index(statement) + 1 :]:
                self._skipped.add(other.number)
                message = "not run: too much of the code before it had to be stopped"
                self.failures[other.number] = Problem("Skipped", message)


def _full_disk() -> Disturbed:
    return Disturbed(
        f"The disk that holds {tempfile.gettempdir()} is full. "
        "Make room, or point TMPDIR at another."
    )


def _ending(status: int | None) -> str:
    if status is None:
        return "closed the Python process's connection to the grader"
    if status >= 0:
        return f"ended the Python process (exit status {status})"
    return f"crashed the Python process ({signal.strsignal(-status) or -status})"
