"""Preloaded into workers, so that each case reports the CPU time of the student's code."""

import contextlib
import time
from collections.abc import Iterator
from unittest.mock import patch

from grader.sandbox.call import Call


def warm_up() -> None:
    blamed = Call.blamed

    @contextlib.contextmanager
    def counted(call: Call) -> Iterator[None]:
        start = time.thread_time()
        try:
            with blamed(call):
                yield
        finally:
            call.seen["seconds"] = call.seen.get("seconds", 0) + time.thread_time() - start

    patch.object(Call, "blamed", counted).start()
