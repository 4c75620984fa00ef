"""Start and end workers: forked from a warm server on Linux, spawned anywhere else."""

import contextlib
import os
import pickle
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from typing import IO

import psutil

from grader.errors import GraderFault
from grader.files import PACKAGE, cache_folder
from grader.sandbox import wire
from grader.sandbox.protocol import Limits
from grader.sandbox.worker import Setup, remove_scratch

# All that a worker sees of the environment: what Python and its libraries need in order to start.
_PASSED_ON = (
    "SYSTEMROOT LD_LIBRARY_PATH DYLD_LIBRARY_PATH PYTHONHOME PYTHONDONTWRITEBYTECODE "
    "PYTHONPYCACHEPREFIX OPENBLAS_CORETYPE"
)
_BOOT = "import sys; sys.path[:] = sys.argv[1:]; from grader.sandbox.server import main; main()"


@dataclass
class Process:
    """A running worker. `kill` ends it with all that it started, and returns its exit status."""

    pid: int
    requests: IO[bytes]
    replies: IO[bytes]
    scratch: str
    kill: Callable[[], int]

    def end(self) -> int:
        try:
            return self.kill()
        finally:
            remove_scratch(self.scratch)


def why_unconfined() -> str | None:
    """Why workers cannot be confined on this system, or None if they can."""
    if not _forks():
        return "confinement needs Linux and forked workers"
    try:
        import py_landlock
        import pyseccomp

        py_landlock.get_abi_version()
        pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    except Exception as error:
        return f"confinement needs Landlock (Linux 5.13) and libseccomp: {error}"
    return None


class Launcher:
    def __init__(self, setup: Setup, limits: Limits) -> None:
        if setup.confined and (reason := why_unconfined()):
            raise GraderFault(reason)
        self.setup, self.limits = setup, limits
        self._waiting: subprocess.Popen[bytes] | None = None
        self._control: socket.socket | None = None
        self._server_ready = False

    def warm(self) -> None:
        """Begin the slow imports now, in the background."""
        if self._waiting and self._waiting.poll() is None:
            return
        self.close()
        if not _forks():
            self._waiting = self._interpreter(None)
            return
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._waiting = self._interpreter(theirs.fileno())

    def start(self) -> Process:
        scratch = None
        try:
            self.warm()
            scratch = tempfile.mkdtemp(prefix="foldwise-")
            process = self._fork(scratch) if self._control else self._spawn(scratch)
            _expect_ready(process.replies)
        except (OSError, EOFError, ValueError, GraderFault) as error:
            self.close()
            if scratch:
                remove_scratch(scratch)
            raise GraderFault(f"A worker could not be started. {error}") from error
        return process

    def close(self) -> None:
        if self._control:
            self._control.close()  # the server ends its workers, and then itself
        if self._waiting:
            if not self._server_ready:
                self._waiting.kill()
            with contextlib.suppress(OSError, ValueError):
                self._waiting.communicate()
        self._waiting, self._control, self._server_ready = None, None, False

    def _fork(self, scratch: str) -> Process:
        control = self._control
        assert control and self._waiting and self._waiting.stdout
        if not self._server_ready:
            _expect_ready(self._waiting.stdout)
            self._server_ready = True
        (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
        streams = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
        try:
            order = pickle.dumps((scratch, self.limits))
            socket.send_fds(control, [order], [their_requests, their_replies])
        finally:
            os.close(their_requests)
            os.close(their_replies)
        pid = int(control.recv(64))

        def kill() -> int:
            try:
                control.send(pickle.dumps(pid))
                return int(control.recv(64))
            except (OSError, ValueError) as error:
                raise GraderFault("The server of workers has died.") from error

        return Process(pid, *streams, scratch, kill)

    def _spawn(self, scratch: str) -> Process:
        child, self._waiting = self._waiting, None
        assert child and child.stdin and child.stdout
        wire.write_frame(child.stdin, pickle.dumps(scratch))

        def kill() -> int:
            with contextlib.suppress(psutil.Error):
                for descendant in psutil.Process(child.pid).children(recursive=True):
                    descendant.kill()
            with contextlib.suppress(subprocess.TimeoutExpired):
                child.wait(0.05)  # one that is ending by itself keeps its own status
            child.kill()
            return child.wait()

        return Process(child.pid, child.stdin, child.stdout, scratch, kill)

    def _interpreter(self, channel: int | None) -> subprocess.Popen[bytes]:
        environment = {name: os.environ[name] for name in _PASSED_ON.split() if name in os.environ}
        environment |= dict.fromkeys(
            ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "PYTHONUTF8"], "1"
        )
        environment |= {
            "PATH": os.environ.get("PATH", "") if sys.platform == "win32" else os.defpath,
            "PYTHONHASHSEED": "0",
            "JOBLIB_MULTIPROCESSING": "0",
            "MPLBACKEND": "agg",
            "MPLCONFIGDIR": str(cache_folder().resolve() / "matplotlib"),
            "FOLDWISE_CACHE": str(cache_folder().resolve()),
        }
        # A student's own folder must not shadow a library, so it is left off the path.
        path = [e for e in sys.path if e and not os.path.exists(os.path.join(e, "conftest.py"))]
        path = [os.path.abspath(e) for e in path if os.path.abspath(e) != os.getcwd()]
        child = subprocess.Popen(
            [sys.executable, "-c", _BOOT, *path, str(PACKAGE.parent)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            cwd=os.path.dirname(sys.executable),
            pass_fds=[] if channel is None else [channel],
            start_new_session=True,  # Ctrl-C is for the grader, which then ends its workers
        )
        assert child.stdin
        wire.write_frame(child.stdin, pickle.dumps((self.setup, channel)))
        return child


def _forks() -> bool:
    # macOS has fork, but its system libraries are not safe in a forked child.
    return sys.platform == "linux" and os.environ.get("FOLDWISE_START") != "spawn"


def _expect_ready(stream: IO[bytes]) -> None:
    message = wire.decode(wire.read_frame(stream))
    if "fault" in message:
        raise GraderFault(message["fault"])
