"""Start and end workers: forked from a warm server on Linux, spawned anywhere else."""

import contextlib
import os
import pickle
import signal
import socket
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import IO

import psutil

from grader.calling import wire
from grader.calling.protocol import Limits, Unconfinable
from grader.errors import GraderFault
from grader.process.calibration import slowness
from grader.process.interpreter import Interpreter, expect_ready
from grader.process.meter import POLL_SECONDS
from grader.process.scratch import make_scratch, remove_abandoned, remove_scratch
from grader.process.worker import Setup

_NEEDS_LINUX = "confinement needs Linux and forked workers"


@dataclass
class Process:
    """A running worker. `kill` ends the process, and `end` also removes its scratch folder."""

    pid: int
    requests: IO[bytes]
    replies: IO[bytes]
    scratch: str
    kill: Callable[[float], int | None]
    _is_limited: bool = False

    def end(self, grace: float = 0) -> int | None:
        """End it, with all that it started.

        Returns its exit status if it ends without us within `grace` seconds, and otherwise None.
        """
        try:
            return self.kill(grace)
        finally:
            remove_scratch(self.scratch)

    def limit_growth(self, megabytes: int | None) -> None:
        """Make it fail at once to take more than this much further memory. None lifts the limit.

        Only Linux can. Elsewhere the meter stops it a moment later.
        """
        if sys.platform == "linux" and (megabytes or self._is_limited):
            self._is_limited = bool(megabytes)
            with contextlib.suppress(psutil.Error, ValueError):  # dead, or limited more tightly
                process = psutil.Process(self.pid)
                hard = process.rlimit(psutil.RLIMIT_DATA)[1]
                soft = process.memory_info().data + megabytes * 2**20 if megabytes else hard
                process.rlimit(psutil.RLIMIT_DATA, (soft, hard))

    def close_pipes(self) -> None:
        for pipe in (self.requests, self.replies):
            with contextlib.suppress(OSError):
                pipe.close()


def why_unconfined() -> str | None:
    """Why workers cannot be confined on this system, or None once a real one has been."""
    return _why_a_worker_fails() if _forks() else _NEEDS_LINUX


@cache
def _why_a_worker_fails() -> str | None:
    with contextlib.closing(Launcher(Setup(confined=True), Limits())) as launcher:
        try:
            launcher.rehearse()
        except Unconfinable as reason:
            return str(reason)
    return None


class Launcher:
    """Starts workers. `check_in` is called often during any wait, and may raise to end it."""

    def __init__(self, setup: Setup, limits: Limits) -> None:
        if setup.confined and not _forks():
            raise GraderFault(_NEEDS_LINUX)
        self.setup, self.limits = setup, limits
        self.check_in: Callable[[], None] = lambda: None
        self._interpreters: list[Interpreter] = []  # the fork server, or else the spare workers
        self._control: socket.socket | None = None

    @cached_property
    def slowness(self) -> float:
        return slowness()

    @property
    def is_ready(self) -> bool:
        """Whether a new worker can be had at once."""
        return bool(self._interpreters) and self._interpreters[0].started.is_set()

    def warm(self, spares: int = 1) -> None:
        """Begin the slow imports in the background. Spare workers start one after another."""
        if any(interpreter.process.poll() is not None for interpreter in self._interpreters):
            self.close()
        if len(self._interpreters) >= (1 if _forks() else spares):
            return
        if not all(interpreter.started.is_set() for interpreter in self._interpreters):
            return
        with contextlib.suppress(OSError):  # whatever fails here fails again in `start`
            self._add_interpreter()

    def start(self) -> Process:
        """A new worker, ready for code. Raises GraderFault if the machine cannot start one."""
        try:
            self.warm()
            if not self._interpreters:
                self._add_interpreter()
        except OSError as error:
            raise GraderFault(f"A worker could not be started. {error}") from error
        while not self._interpreters[0].started.wait(POLL_SECONDS):
            self.check_in()
        try:
            return self._start_worker()
        except (OSError, ValueError, GraderFault) as error:
            self.close()
            if isinstance(error, Unconfinable):
                raise
            raise GraderFault(f"A worker could not be started. {error}") from error

    def rehearse(self) -> None:
        """Start and end one worker, so that a fault shows before anybody is graded."""
        process = self.start()
        process.end()
        process.close_pipes()

    def close(self) -> None:
        if self._control:
            self._control.close()  # the server ends its workers, and then itself
        for interpreter in self._interpreters:
            interpreter.close()
        self._interpreters, self._control = [], None

    def _add_interpreter(self) -> None:
        if _forks():
            self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with theirs:
                self._interpreters.append(Interpreter(self.setup, theirs.fileno()))
        else:
            self._interpreters.append(Interpreter(self.setup))
        remove_abandoned()

    def _start_worker(self) -> Process:
        if fault := self._interpreters[0].fault:
            raise fault
        with contextlib.ExitStack() as undo:
            undo.callback(remove_scratch, scratch := make_scratch())
            process = self._fork(scratch) if self._control else self._spawn(scratch)
            undo.callback(process.close_pipes)
            undo.callback(process.end)
            expect_ready(process.replies)
            undo.pop_all()
        return process

    def _fork(self, scratch: str) -> Process:
        control = self._control
        assert control
        (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
        streams = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
        try:
            order = pickle.dumps((scratch, self.limits))
            socket.send_fds(control, [order], [their_requests, their_replies])
        finally:
            os.close(their_requests)
            os.close(their_replies)
        pid = _answer(control)
        assert pid

        def kill(grace: float) -> int | None:
            try:
                control.send(pickle.dumps((pid, grace)))
                return _answer(control)
            except OSError:
                return -signal.SIGKILL  # the server has died, and the kernel ends its workers

        return Process(pid, *streams, scratch, kill)

    def _spawn(self, scratch: str) -> Process:
        wire.write_frame(self._interpreters[0].stdin, pickle.dumps(scratch))
        spare = self._interpreters.pop(0)
        child = spare.process

        def kill(grace: float) -> int | None:
            descendants, status = [], None
            with contextlib.suppress(psutil.Error):
                descendants = psutil.Process(child.pid).children(recursive=True)
            with contextlib.suppress(subprocess.TimeoutExpired):
                status = child.wait(grace)
            for descendant in descendants:
                with contextlib.suppress(psutil.Error):
                    descendant.kill()
            child.kill()
            child.wait()
            psutil.wait_procs(descendants, 0.2)  # Windows keeps a folder that one is still in
            return status

        return Process(child.pid, spare.stdin, spare.stdout, scratch, kill)


def _forks() -> bool:
    # macOS has fork, but its system libraries are not safe in a forked child.
    return sys.platform == "linux" and os.environ.get("FOLDWISE_START") != "spawn"


def _answer(server: socket.socket) -> int | None:
    if not (answer := server.recv(64)):
        raise OSError("The server of workers has died.")
    number: int | None = pickle.loads(answer)
    return number
