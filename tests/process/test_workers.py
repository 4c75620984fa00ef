"""A verdict does not depend on how the worker starts, on load, or on a fault of ours."""

import os
import subprocess
import sys
import threading
import time
from contextlib import closing

import pytest
from worker_bench import METRICS, SHORT, margins, program, request, submission

from grader.calling.protocol import Request, Stopped
from grader.course.syllabus import course as built_in
from grader.engine.rubric import Rule
from grader.errors import GraderFault
from grader.process import meter
from grader.process.remote import RemoteRunner
from grader.session import Session, Settings

linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")


def run(session, text, asked=None):
    with closing(RemoteRunner(session.launcher, program({"f": "ex"}, ex=text))) as runner:
        return runner.run(asked or request("f")).outcomes[0]


@pytest.mark.slow
@linux
def test_spawned_workers_give_the_same_verdicts(hurried, monkeypatch):
    work = submission(
        ex05_metrics=METRICS + "exit()",
        ex06_roc="from sklearn import metrics\ndef roc_curve(y, s): metrics.roc_curve(y, s)",
        ex09_margins=margins("while True: pass")
        + "def hinge_losses(*args): __import__('ctypes').string_at(0)\n"
        + "def svm_objective(*args): pass",
    )
    forked = hurried.grade(work)
    monkeypatch.setenv("FOLDWISE_START", "spawn")
    with Session(Settings(built_in, limits=SHORT, rule=Rule("checks"))) as session:
        assert session.grade(work) == forked
    assert {task.status for task in forked.tasks} == {
        "passed",
        "error",
        "failed",
        "timeout",
        "todo",
    }


@linux
def test_time_queued_for_a_core_is_not_charged(hurried):
    """The worker gets a tenth of a core, and its main thread only waits for another."""
    text = (
        "import os, time, concurrent.futures\n"
        "def pid(): return os.getpid()\n"
        "def work():\n    while time.thread_time() < 0.2: pass\n"
        "def f(): concurrent.futures.ThreadPoolExecutor().submit(work).result(); return 1"
    )
    core = {min(os.sched_getaffinity(0))}
    hog = [sys.executable, "-S", "-c", "import time\nwhile time.process_time() < 30: pass"]
    code = program({"f": "ex", "pid": "ex"}, ex=text)
    with closing(RemoteRunner(hurried.launcher, code)) as runner, subprocess.Popen(hog) as rival:
        try:
            worker = runner.run(request("pid")).outcomes[0].value
            os.sched_setaffinity(rival.pid, core)
            os.sched_setaffinity(worker, core)
            os.setpriority(os.PRIO_PROCESS, worker, 9)
            assert runner.run(request("f")).outcomes[0].value == 1
        finally:
            rival.kill()


def test_sleep_is_noticed_where_threads_cannot_be_inspected(hurried, monkeypatch):
    monkeypatch.setattr(meter, "_THREAD_STATES", False)
    monkeypatch.setattr(meter, "_WALL_BACKSTOP", 10**6)
    with pytest.raises(Stopped, match="asleep"):
        run(hurried, "import time\ndef f(): time.sleep(30)")


def test_a_driver_that_fails_by_itself_is_the_graders_fault(forked):
    broken = Request("f", [("grader.calling.call:read_value", {"unknown": 1})])
    with pytest.raises(GraderFault, match="unknown"):
        run(forked, "def f(): pass", broken)


def test_a_submission_leaves_no_thread_or_descriptor_in_the_grader(forked):
    def held():
        return threading.active_count(), len(os.listdir("/dev/fd"))

    run(forked, "def f(): pass")
    before = held()
    with pytest.raises(Stopped):
        run(forked, "import os\ndef f(): os._exit(1)")
    time.sleep(0.05)
    assert all(now <= then for now, then in zip(held(), before, strict=True))


SPOIL = """
def spoil(args):
    for arg in args:
        for part in arg.values() if isinstance(arg, dict) else [arg]:
            getattr(part, "__dict__", {}).clear()
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "body",
    [
        "return object()",
        "return 'ab'",
        "return [[1, [2]], None, 'x']",
        "return [([], []), ([0.5], [10**18])]",
        "return float('inf'), float('nan'), [[float('nan')]]",
        "return args",
        "raise BaseException",
        "spoil(args)",
    ],
)
def test_every_task_of_the_course_has_a_verdict_on_nonsense(forked, body):
    tasks = [task for task in built_in.tasks.values() if task.kind != "question"]
    modules = dict.fromkeys((task.exercise for task in tasks), SPOIL)
    for task in tasks:
        modules[task.exercise] += f"def {task.name}(*args): {body}\n"
    result = forked.grade(submission(**modules), [task.name for task in tasks])
    unexpected = {
        task.task: (task.score, task.message)
        for task in result.tasks
        if task.status not in ("failed", "error") or task.score
    }
    assert unexpected == {}
