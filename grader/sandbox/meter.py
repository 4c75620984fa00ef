"""Measure a worker against the limits, in a way that does not depend on the machine's load."""

import contextlib
import os
import time
from collections.abc import Hashable
from functools import cache

import psutil

from grader.sandbox.protocol import Limits, Stopped

POLL_SECONDS = 0.05
_REFERENCE_LOOP_SECONDS = 0.005
_WALL_BACKSTOP = 25  # times the limit, for where a waiting process cannot be told from a busy one
_MAX_SCRATCH_FILES = 2000


@cache
def slowness() -> float:
    """How many times slower than the reference machine this one runs Python; at least 1."""

    def loop() -> float:
        start = time.thread_time()
        sum(number * number % 7 for number in range(100_000))
        return time.thread_time() - start

    return min(max(min(loop() for _ in range(5)) / _REFERENCE_LOOP_SECONDS, 1), 10)


class Meter:
    """Charges one request with CPU time and time asleep, but not time queued for a core."""

    def __init__(self, pid: int, scratch: str, limits: Limits) -> None:
        self.pid, self.scratch, self.limits = pid, scratch, limits
        self._last: tuple[float, float] | None = None
        self._step: Hashable = None
        self._total = self._cpu = self._asleep = self._wall = 0.0

    def poll(self, step: Hashable, seconds: float) -> None:
        """Raise Stopped past a limit. `seconds` is the allowance of each new `step`."""
        try:
            cpu, memory, status = self._sample()
        except psutil.Error:
            status = psutil.STATUS_ZOMBIE
        if status == psutil.STATUS_ZOMBIE:
            raise Stopped("crash", "")
        if step != self._step:
            self._step, self._cpu, self._asleep, self._wall = step, 0.0, 0.0, 0.0
        now = time.monotonic()
        then, earlier_cpu = self._last or (now, cpu)
        self._last = now, cpu
        wall = min(now - then, 10 * POLL_SECONDS)  # the machine may have been suspended
        used = max(cpu - earlier_cpu, 0)
        idle = status in (psutil.STATUS_SLEEPING, psutil.STATUS_STOPPED)
        asleep = wall if idle and used < wall / 5 else 0
        self._cpu, self._asleep = self._cpu + used, self._asleep + asleep
        self._wall, self._total = self._wall + wall, self._total + used + asleep
        self._enforce(seconds, memory)

    def _sample(self) -> tuple[float, int, str]:
        process = psutil.Process(self.pid)
        status, family = process.status(), [process]
        if os.name == "nt":  # there, a virtual environment's python.exe only starts the real one
            family += process.children(recursive=True)
        cpu = sum(sum(member.cpu_times()[:2]) for member in family)
        return cpu, sum(member.memory_info().rss for member in family), status

    def _enforce(self, seconds: float, memory: int) -> None:
        limits, allowed = self.limits, seconds * slowness()
        if memory > limits.memory_mb * 2**20:
            raise Stopped("memory", f"used more than {limits.memory_mb} MB of memory")
        if self._cpu + self._asleep > allowed or self._wall > allowed * _WALL_BACKSTOP:
            if self._cpu > allowed / 2:
                raise Stopped("cpu", f"was still running after {seconds:g} s")
            raise Stopped("waiting", f"was still waiting or asleep after {seconds:g} s")
        if self._total > limits.task_seconds * slowness():
            raise Stopped("cpu", f"took more than {limits.task_seconds:g} s over all its calls")
        if _too_full(self.scratch, limits.disk_mb * 2**20):
            raise Stopped(
                "disk", f"wrote more than {limits.disk_mb} MB or {_MAX_SCRATCH_FILES} files"
            )


def _too_full(scratch: str, room: int) -> bool:
    folders, files = [scratch], 0
    while folders:
        with contextlib.suppress(OSError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                files, room = files + 1, room - entry.stat(follow_symlinks=False).st_size
                if files > _MAX_SCRATCH_FILES or room < 0:
                    return True
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
    return False
