"""Where a submission's time goes: inside the student's functions, or around them.

python benchmarks/floor.py 40
"""

import argparse
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

if not __package__:  # run as a script
    sys.path[0] = str(Path(__file__).resolve().parents[1])

from benchmarks.classes import make_class
from grader.course.syllabus import course as built_in
from grader.files import ROOT
from grader.sandbox.protocol import Reply, Request
from grader.sandbox.remote import RemoteRunner
from grader.session import Session, Settings, read_folder

Seconds = dict[str, float]  # by task, for the mean submission


def profile(submissions: list[Path]) -> tuple[Seconds, Seconds]:
    """The time inside the students' code, and the whole time, in one confined worker at a time."""
    inside: Seconds = defaultdict(float)
    whole: Seconds = defaultdict(float)
    run = RemoteRunner.run

    def counted(runner: RemoteRunner, request: Request) -> Reply:
        reply = run(runner, request)
        seconds = sum(outcome.seen.get("seconds", 0) for outcome in reply.outcomes)
        inside[request.name] += seconds / len(submissions)
        return reply

    with Session(Settings(built_in, confined=True)) as session:
        setup = session.launcher.setup
        session.launcher.setup = replace(setup, preload=(*setup.preload, "benchmarks.stopwatch"))
        session.grade(
            read_folder(built_in, ROOT / "solutions"), built_in.core
        )  # the shared work is not a student's
        with patch.object(RemoteRunner, "run", counted):
            for path in submissions:
                with session.grading(read_folder(built_in, path)) as grading:
                    for task in session.tasks:
                        start = time.perf_counter()
                        grading[task.name]
                        whole[task.name] += (time.perf_counter() - start) / len(submissions)
    return inside, whole


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("students", type=int)
    with tempfile.TemporaryDirectory() as name:
        make_class(Path(name), parser.parse_args().students, seed=0, accidents=False)
        inside, whole = profile(sorted(Path(name).iterdir()))
    print(f"{'Milliseconds':32}{'Inside':>8}{'Whole':>8}")
    for task in sorted(whole, key=whole.__getitem__, reverse=True):
        print(f"{task:32}{1000 * inside[task]:8.0f}{1000 * whole[task]:8.0f}")
    print(f"{'All':32}{1000 * sum(inside.values()):8.0f}{1000 * sum(whole.values()):8.0f}")


if __name__ == "__main__":
    main()
