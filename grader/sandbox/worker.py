"""The process that runs one student's code. It holds no check, expectation or solution."""

import builtins
import contextlib
import faulthandler
import importlib
import importlib.abc
import os
import pickle
import shutil
import sys
import tempfile
import threading
import traceback
import warnings
from dataclasses import dataclass
from time import sleep
from typing import IO, Any, NoReturn

from grader.sandbox import wire
from grader.sandbox.bans import Bans
from grader.sandbox.host import Host
from grader.sandbox.meter import excess, peak_memory
from grader.sandbox.state import GlobalState

BEAT_SECONDS = 0.1
CRASH_FILE = ".crash"  # in the scratch folder: where the interpreter was when it crashed


@dataclass(frozen=True)
class Setup:
    """What a worker prepares before it meets a student. A module's `warm_up()` is called."""

    preload: tuple[str, ...] = ()
    bans: tuple[str, ...] = ()
    watched: tuple[str, ...] = ()
    confined: bool = False
    secrets: tuple[str, ...] = ()  # paths that stay unreadable, wherever they are


class Worker:
    def __init__(self, setup: Setup) -> None:
        warnings.simplefilter("ignore")
        for name in setup.preload:
            getattr(importlib.import_module(name), "warm_up", lambda: None)()
        self.bans = Bans(setup.bans)
        _disarm()
        self.state = GlobalState((*setup.watched, *setup.preload))
        self.lock = threading.Lock()
        self.busy = False

    def serve(self, incoming: IO[bytes], outgoing: IO[bytes], scratch: str) -> NoReturn:
        self.outgoing, self.scratch, self.main = outgoing, scratch, threading.get_ident()
        try:
            os.chdir(scratch)
            tempfile.tempdir = os.environ["HOME"] = scratch
            faulthandler.enable(os.open(CRASH_FILE, os.O_WRONLY | os.O_CREAT), all_threads=False)
            self.inherited_peak = peak_memory()  # a spawned process may start with its parent's
            self.send({"ready": True})
            program, skipped, self.limits = pickle.loads(wire.read_frame(incoming))
            host = Host(program, self.bans, skipped, lambda n: self.send({"statement": n}))
            host.audit, host.on_called = self._audit, lambda: self._report(host, (None, None))
            sys.meta_path.insert(0, host.loader)
            threading.Thread(target=self._beat, args=[host], daemon=True).start()
            self.state.reset()
            while True:
                self._answer(host, wire.read_frame(incoming))
        finally:
            os._exit(0)

    def send(self, message: dict[str, Any]) -> None:
        try:
            payload = wire.encode(message)
        except wire.WireError:
            payload = wire.encode({"overdrawn": "reply"})
        with self.lock:
            wire.write_frame(self.outgoing, payload)

    def _answer(self, host: Host, frame: bytes) -> None:
        tainted = []

        def loaded() -> None:
            if self.state.changed():
                tainted.append("module")
                self.state.reset()

        host.on_loaded, self.busy, me = loaded, True, os.getpid()
        try:
            reply = host.answer(pickle.loads(frame))
        except Exception:
            reply = {"fault": traceback.format_exc()}
        if os.getpid() != me:  # student code forked, and this is the copy
            os._exit(0)
        self.busy = False
        self._audit()
        self.send({**reply, "tainted": tainted + ["call"] * self.state.changed()})

    def _audit(self) -> None:
        """The grader only samples, and a verdict must not depend on when it happened to look."""
        peak = peak_memory()
        if cause := excess(peak * (peak > self.inherited_peak), self.scratch, self.limits):
            self.send({"overdrawn": cause})
            while True:  # until the grader has read that, so that it is not taken for a crash
                sleep(1)

    def _report(self, host: Host, place: tuple[str | None, int | None]) -> None:
        self.send({"beat": [host.calls, host.case, *place, list(host.called)]})

    def _beat(self, host: Host) -> None:
        """Say where the student's code is, so that a time-out can name the line."""
        parent = os.getppid()
        try:
            while os.getppid() == parent:
                sleep(BEAT_SECONDS)
                if self.busy:
                    frames = traceback.walk_stack(sys._current_frames()[self.main])
                    self._report(host, host.place(frames))
        except MemoryError:
            return
        except OSError:
            pass
        os._exit(0)  # the grader is gone


def remove_scratch(folder: str) -> None:
    with contextlib.suppress(RecursionError):
        for parent, folders, _ in os.walk(folder):
            for name in folders:  # one may have been made without the right to list it
                with contextlib.suppress(OSError):
                    if not os.path.islink(path := os.path.join(parent, name)):
                        os.chmod(path, 0o700)
        shutil.rmtree(folder, ignore_errors=True)


class _NoAnswers(importlib.abc.MetaPathFinder):
    def find_spec(self, fullname: str, path: Any = None, target: Any = None) -> None:
        if fullname.partition(".")[0] in ("grader", "solutions"):
            raise ImportError(f"{fullname} cannot be imported while grading")


def _disarm() -> None:
    """Make the calls that belong in a terminal or a notebook harmless."""

    def no_input(prompt: object = "") -> NoReturn:
        raise EOFError("input() has nobody to ask while the grader runs")

    def first_argument(subject: Any = None, *args: Any, **kwargs: Any) -> Any:
        return subject

    vars(builtins).update(input=no_input, display=first_argument)
    sys.breakpointhook = first_argument
    inert = dict.fromkeys(["check", "hint", "case", "experiment"], first_argument)
    vars(sys.modules["grader"]).update(inert)
    sys.meta_path.insert(0, _NoAnswers())
