"""The fork server. With confine.py, this is all the code that needs Linux."""

import contextlib
import ctypes
import gc
import os
import pickle
import resource
import signal
import socket
import traceback
from typing import IO, NoReturn

import psutil

from grader.sandbox import wire
from grader.sandbox.protocol import Limits
from grader.sandbox.worker import Setup, Worker, remove_scratch

_PR_SET_PDEATHSIG = 1
_prctl = ctypes.CDLL(None).prctl


def serve_forks(setup: Setup, channel: int, outgoing: IO[bytes]) -> None:
    """Fork a worker for each pair of pipes that arrives, and end it when asked."""
    confinement = None
    if setup.confined:
        from grader.sandbox.confine import Confinement

        confinement = Confinement(setup.secrets)
    worker = Worker(setup)
    address_space = psutil.Process().memory_info().vms
    gc.freeze()  # a collection in a fork would copy every page that it visits
    wire.write_frame(outgoing, wire.encode({"ready": True}))
    outgoing.close()

    def become_worker(scratch: str, limits: Limits, pipes: list[int]) -> NoReturn:
        replies = os.fdopen(pipes[1], "wb")
        try:
            os.setsid()
            _prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))  # should the server die
            control.close()
            _limit(limits, address_space)
            if confinement:
                confinement.apply(scratch)
            worker.serve(os.fdopen(pipes[0], "rb"), replies, scratch)
        except Exception:
            wire.write_frame(replies, wire.encode({"fault": traceback.format_exc()}))
        finally:
            os._exit(1)

    control = socket.socket(fileno=channel)
    workers: dict[int, str] = {}
    try:
        while (received := socket.recv_fds(control, 8192, 2))[0]:
            order, pipes = pickle.loads(received[0]), received[1]
            if not pipes:
                del workers[order]
                answer = _end(order)
            elif answer := os.fork():
                workers[answer] = order[0]
                for pipe in pipes:
                    os.close(pipe)
            else:
                become_worker(order[0], order[1], pipes)
            control.send(str(answer).encode())
    finally:
        for pid, scratch in workers.items():
            _end(pid)
            remove_scratch(scratch)


def _limit(limits: Limits, address_space: int) -> None:
    # The grader watches resident memory; this stops an allocation faster than it can look.
    # Threads reserve address space that they never use, hence the slack.
    memory = address_space + (limits.memory_mb + 1024) * 2**20
    for which, limit in [
        (resource.RLIMIT_AS, memory),
        (resource.RLIMIT_FSIZE, limits.disk_mb * 2**20),
        (resource.RLIMIT_NOFILE, 256),
        (resource.RLIMIT_CORE, 0),
    ]:
        hard = resource.getrlimit(which)[1]
        lowest = limit if hard == resource.RLIM_INFINITY else min(limit, hard)
        resource.setrlimit(which, (lowest, lowest))


def _end(pid: int) -> int:
    for kill in (os.killpg, os.kill):
        with contextlib.suppress(ProcessLookupError):
            kill(pid, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
