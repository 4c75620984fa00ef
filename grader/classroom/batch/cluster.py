"""Grade on a Dask cluster. A worker gets no submission until it has shown itself fit."""

import contextlib
import queue
import time
import uuid
from asyncio import CancelledError
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import distributed

from grader.classroom.batch.job import ATTEMPTS, Build, Job, Key, differences, this_build
from grader.classroom.batch.pool import Lanes
from grader.engine.result import Result
from grader.errors import GraderFault, UsageError
from grader.session import Settings

CONNECT_SECONDS = 10
PATIENCE_SECONDS = 120  # without a single fit worker
_LOOK_SECONDS = 0.5

_lanes: dict[str, Lanes] = {}  # on a worker, by run


def _inspect(run: str, settings: Settings) -> Build:
    with _lanes.setdefault(run, Lanes(settings)).borrow() as lane:
        return lane.build


def _grade(run: str, settings: Settings, wanted: Build, job: Job) -> Result | GraderFault:
    # The build is checked again, as a worker may be upgraded or replaced at the same address.
    return _lanes.setdefault(run, Lanes(settings)).grade(job, wanted)


def _release(run: str) -> None:
    if lanes := _lanes.pop(run, None):
        lanes.close()


@dataclass
class _Errand:
    key: Any
    job: Job
    attempts: int = 0


class Cluster:
    """Each job is pinned to one fit worker, and is sent elsewhere if that one leaves."""

    def __init__(self, address: str, settings: Settings, say: Callable[[str], None]) -> None:
        self.address, self.settings, self.say = address, settings, say
        self.run, self.build = uuid.uuid4().hex, this_build(settings)
        connect: Any = distributed.Client  # it is untyped
        try:
            self.client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise UsageError(f"No Dask scheduler answers at {address}: {error}") from error
        self._threads: dict[str, int] = {}  # of every worker that is there
        self._fit: set[str] = set()
        self._refused: set[str] = set()
        self._sent: dict[Any, tuple[str, _Errand | None]] = {}  # no errand: an inspection
        self._load: Counter[str] = Counter()
        self._done: queue.Queue[Any] = queue.Queue()
        self._again: deque[_Errand] = deque()
        self._finished: deque[tuple[Any, Result | GraderFault]] = deque()
        self._looked, self._hopeful = float("-inf"), time.monotonic()
        self._began = False

    def map(self, jobs: Iterable[tuple[Key, Job]]) -> Iterator[tuple[Key, Result | GraderFault]]:
        fresh = (_Errand(key, job) for key, job in jobs)
        more = True
        while more or self._again or self._load.total():
            if time.monotonic() - self._looked > _LOOK_SECONDS:
                self._look()
            while (more or self._again) and (worker := self._freest()):
                if errand := self._again.popleft() if self._again else next(fresh, None):
                    self._send(worker, errand)
                else:
                    more = False
            with contextlib.suppress(queue.Empty):
                future = self._done.get(timeout=_LOOK_SECONDS)
                if future in self._sent:
                    self._receive(future)
            while self._finished:
                yield self._finished.popleft()

    def close(self) -> None:
        with contextlib.suppress(Exception):  # the scheduler may be gone
            if self.client.status == "running":
                self.client.cancel(list(self._sent))
                self.client.run(_release, self.run, on_error="ignore")
        self.client.close()

    def _look(self) -> None:
        try:
            if self.client.status != "running":
                raise OSError("the connection is closed")
            self._threads = self.client.nthreads()
        except OSError as error:
            raise GraderFault(f"The scheduler at {self.address} was lost: {error}") from error
        self._looked = time.monotonic()
        self._fit &= self._threads.keys()
        self._refused &= self._threads.keys()
        for future, (worker, _) in list(self._sent.items()):
            if worker not in self._threads and not future.done():
                future.cancel()
                self._retry(self._forget(future)[1], "Its Dask worker was lost.")
        asked = {worker for worker, errand in self._sent.values() if errand is None}
        for worker in self._threads.keys() - self._fit - self._refused - asked:
            self._send(worker, None)
        if self._fit or self._sent:
            self._hopeful = self._looked
        elif (self._refused and not self._began) or self._looked - self._hopeful > PATIENCE_SECONDS:
            raise GraderFault(f"The cluster at {self.address} has no worker that can grade.")

    def _freest(self) -> str | None:
        def share(worker: str) -> float:
            return self._load[worker] / self._threads[worker]

        worker = min(self._fit, key=share, default=None)
        return worker if worker and share(worker) < 2 else None

    def _send(self, worker: str, errand: _Errand | None) -> None:
        call = (_grade, self.build, errand.job) if errand else (_inspect,)
        # A partial is opaque to Dask, which would otherwise take the dataclasses apart.
        work = partial(call[0], self.run, self.settings, *call[1:])
        future = self.client.submit(work, workers=[worker], key=f"foldwise-{uuid.uuid4().hex}")
        self._sent[future] = worker, errand
        self._load[worker] += errand is not None
        future.add_done_callback(self._done.put)

    def _receive(self, future: Any) -> None:
        worker, errand = self._forget(future)
        try:
            value = future.result(timeout=CONNECT_SECONDS)
        except (Exception, CancelledError) as error:
            self._fit.discard(worker)  # the next look inspects it again, if it is still there
            self._retry(errand, f"Its Dask worker failed: {error}")
            if errand is None:
                self._refuse(worker, str(error))
        else:
            if errand:
                self._finished.append((errand.key, value))
            elif unlike := differences(value, self.build):
                self._refuse(worker, f"its {'; '.join(unlike)}.")
            elif worker in self._threads:
                self._fit.add(worker)
                self._began = True
        finally:
            future.release()

    def _forget(self, future: Any) -> tuple[str, _Errand | None]:
        worker, errand = self._sent.pop(future)
        self._load[worker] -= errand is not None
        return worker, errand

    def _retry(self, errand: _Errand | None, reason: str) -> None:
        if errand is None:
            return
        errand.attempts += 1
        if errand.attempts < ATTEMPTS:
            self._again.append(errand)
        else:
            self._finished.append((errand.key, GraderFault(reason)))

    def _refuse(self, worker: str, reason: str) -> None:
        self._refused.add(worker)
        self.say(f"Refused the worker {worker}: {reason}")
