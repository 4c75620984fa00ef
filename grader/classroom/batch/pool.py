"""Grade on this machine, in several lanes at once."""

import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice

from grader.classroom.batch.job import ATTEMPTS, Build, Job, Key, differences, is_our_fault
from grader.classroom.batch.grading_process import Lane
from grader.engine.result import Result
from grader.errors import GraderFault
from grader.session import Settings


class Lanes:
    """Lends each thread a lane of its own, and replaces those that die."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._lock = threading.Lock()
        self._idle: list[Lane] = []
        self._busy: set[Lane] = set()
        self._closed = False

    def grade(self, job: Job, wanted: Build | None = None) -> Result | GraderFault:
        """Raises GraderFault if the lane's build is not the `wanted` one."""
        outcome: Result | GraderFault
        for attempt in range(ATTEMPTS):
            try:
                with self.borrow() as lane:
                    if unlike := differences(lane.build, wanted or {}):
                        break
                    outcome = lane.grade(job)
            except GraderFault as fault:
                outcome = fault
                continue
            # One more try mends a fault that came from a dead server of workers.
            if attempt or not is_our_fault(outcome):
                return outcome
        else:
            return outcome
        raise GraderFault("; ".join(unlike))

    @contextmanager
    def borrow(self) -> Iterator[Lane]:
        with self._lock:
            if self._closed:
                raise GraderFault("The run was stopped.")
            while self._idle and self._idle[-1].process.poll() is not None:
                self._idle.pop().close()
            lane = self._idle.pop() if self._idle else Lane(self.settings)
            self._busy.add(lane)
        fit = False
        try:
            yield lane
            fit = True
        finally:
            with self._lock:
                self._busy.remove(lane)
                if keep := fit and not self._closed:
                    self._idle.append(lane)
            if not keep:
                lane.close()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            idle, self._idle = self._idle, []
            for lane in (*idle, *self._busy):
                lane.stop()
        for lane in idle:
            lane.close()


class Pool:
    def __init__(self, settings: Settings, size: int) -> None:
        self.size, self.lanes, self.threads = size, Lanes(settings), ThreadPoolExecutor(size)

    def map(self, jobs: Iterable[tuple[Key, Job]]) -> Iterator[tuple[Key, Result | GraderFault]]:
        waiting = iter(jobs)
        running: dict[Future[Result | GraderFault], Key] = {}
        while True:
            # Twice the lanes, so that none of them waits while the parent reads and writes.
            for key, job in islice(waiting, 2 * self.size - len(running)):
                running[self.threads.submit(self.lanes.grade, job)] = key
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()

    def close(self) -> None:
        self.lanes.close()
        self.threads.shutdown(cancel_futures=True)
