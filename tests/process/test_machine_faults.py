"""A fault of the machine is never the student's, and a student cannot pass off their own as one."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil
import pytest
from machine import needs_confinement
from worker_bench import program, request

from grader.calling.protocol import Limits, Request, Stopped, Unconfinable
from grader.errors import GraderFault
from grader.process import calibration, interpreter, meter, scratch
from grader.process.launcher import Launcher
from grader.process.remote import ATTEMPTS, RemoteRunner
from grader.process.worker import Setup

pytestmark = [
    pytest.mark.slow,
    needs_confinement,
]
LIMITS = Limits(call_seconds=5, disk_mb=2)
PAUSES = "import time\ndef f():\n    open('begun', 'w'); time.sleep(0.15); return 1"


@pytest.fixture(scope="module", params=[True, False], ids=["confined", "unconfined"])
def shared_launcher(request):
    with closing(Launcher(Setup(confined=request.param), LIMITS)) as launcher:
        yield launcher


@pytest.fixture
def launcher(shared_launcher, monkeypatch, tmp_path):
    """It keeps the workers that it starts in `started`, and must leave no folder behind."""
    started, start = [], shared_launcher.start
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(shared_launcher, "started", started, raising=False)
    monkeypatch.setattr(shared_launcher, "start", lambda: started.append(start()) or started[-1])
    for name in ("check_in", "limits", "slowness"):
        monkeypatch.setattr(shared_launcher, name, getattr(shared_launcher, name))
    yield shared_launcher
    assert list(tmp_path.iterdir()) == []


def run(launcher, text, asked=None):
    with closing(RemoteRunner(launcher, program({"f": "ex"}, ex=text))) as runner:
        return runner.run(asked or request("f")).outcomes[-1]


def disturb(launcher, times, act):
    """Act on the first workers, once the student's code has begun in them."""
    done = set()

    def check_in():
        for worker in launcher.started[:times]:
            if worker.pid not in done and any(Path(worker.scratch).rglob("begun")):
                done.add(worker.pid)
                act(worker.pid)

    launcher.check_in = check_in
    return done


@pytest.mark.parametrize("name", ["SIGKILL", "SIGTERM", "SIGUSR1"])
def test_a_worker_killed_from_outside_is_replaced(launcher, name):
    killed = disturb(launcher, 1, lambda pid: os.kill(pid, getattr(signal, name)))
    assert run(launcher, PAUSES).value == 1 and killed


def test_a_definition_survives_a_kill_while_it_loads(launcher):
    killed = disturb(launcher, 2, lambda pid: os.kill(pid, signal.SIGKILL))
    text = "import time\nONE = open('begun', 'w') and time.sleep(0.15) or 1\ndef f(): return ONE"
    assert run(launcher, text).value == 1 and len(killed) == 2


def test_a_killed_server_is_replaced(launcher):
    killed = disturb(launcher, 1, lambda pid: psutil.Process(pid).parent().kill())
    assert run(launcher, PAUSES).value == 1 and killed


def test_a_worker_that_is_killed_every_time_is_the_machines_fault(launcher):
    disturb(launcher, ATTEMPTS, lambda pid: os.kill(pid, signal.SIGKILL))
    with pytest.raises(GraderFault, match="killed from outside"):
        run(launcher, PAUSES)


def test_a_frozen_worker_is_the_machines_fault(launcher, monkeypatch):
    monkeypatch.setattr(meter, "_WALL_BACKSTOP", 0.02)
    disturb(launcher, 1, lambda pid: os.kill(pid, signal.SIGSTOP))
    with pytest.raises(GraderFault, match="hardly let the worker run"):
        run(launcher, PAUSES)


def test_a_worker_that_dies_before_any_code_has_run_is_the_machines_fault(launcher, monkeypatch):
    start = launcher.start

    def doomed():
        worker = start()
        os.kill(worker.pid, signal.SIGUSR1)
        return worker

    monkeypatch.setattr(launcher, "start", doomed)
    with pytest.raises(GraderFault, match="while starting"):
        run(launcher, "def f(): return 1")


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_an_interpreter_that_cannot_start_is_tried_again(monkeypatch, tmp_path, start):
    monkeypatch.setenv("FOLDWISE_START", start)
    flag = repr(str(tmp_path))
    once = f"import os; os.path.exists({flag}) and os._exit(os.rmdir({flag}) or 1)"
    monkeypatch.setattr(interpreter, "_BOOT", f"{once}; {interpreter._BOOT}")
    with closing(Launcher(Setup(), LIMITS)) as launcher:
        assert run(launcher, "def f(): return 1").value == 1 and not tmp_path.exists()
        launcher.close()
        monkeypatch.setattr(interpreter, "_BOOT", "pass")
        with pytest.raises(GraderFault, match="could not be started"):
            run(launcher, "def f(): return 1")


@pytest.mark.parametrize(
    "trick",
    [
        "os.kill(os.getpid(), 9)",
        "os.killpg(os.getpid(), 15)",
        "signal.raise_signal(9)",
        "os._exit(137)",
        "os._exit(-9)",
        "raise OSError(28, 'No space left on device')",
        "signal.setitimer(0, 0.001); time.sleep(1)",
        "ctypes.CDLL(None).pthread_exit(0)",
    ],
)
def test_a_fault_that_the_code_fakes_is_its_own(launcher, monkeypatch, trick):
    monkeypatch.setattr("grader.process.remote._DYING_SECONDS", 0.1)
    try:
        assert run(launcher, f"import ctypes, os, signal, time\ndef f(): {trick}").error
    except Stopped as stopped:
        assert stopped.cause == "crash"


FULL_DISK = """
import os, sys
from contextlib import closing
from test_machine_faults import LIMITS, GraderFault, Launcher, Setup, run
with closing(Launcher(Setup(confined=True), LIMITS)) as launcher:
    def verdict(body):
        try:
            return "error" if run(launcher, f"import os\\ndef f():\\n {body}").error else "fine"
        except GraderFault as fault:
            return "full" if "TMPDIR" in str(fault) else str(fault)
    hoard = "kept = [open(str(n), 'wb') for n in range(9)]; [os.remove(f.name) for f in kept]"
    print(verdict(hoard + "; [f.write(bytes(10**6)) for f in kept]"))
    with open(os.path.join(sys.argv[1], "filler"), "wb", buffering=0) as filler:
        filler.write(bytes(2**22))
    for body in "pass", "open('log', 'wb').write(bytes(10**5))", "open('log', 'w').write('lost')":
        print(verdict(body))
print(*os.listdir(sys.argv[1]))
"""


def test_a_full_disk_is_the_machines_fault_unless_the_code_filled_it(tmp_path):
    """The disk is 4 MB of memory, mounted where only this test sees it."""
    mount = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=4m none "$0" && exec "$@"']
    if not shutil.which("unshare") or subprocess.run([*mount, tmp_path, "true"]).returncode:
        pytest.skip("needs to mount a small disk")
    command = [*mount, tmp_path, sys.executable, "-c", FULL_DISK, tmp_path]
    here = Path(__file__).parent
    env = os.environ | {"TMPDIR": str(tmp_path), "PYTHONPATH": str(here.parent)}
    printed = subprocess.check_output(command, text=True, cwd=here, env=env)
    assert printed.split() == ["error", "fine", "full", "full", "filler"]


def test_a_call_near_the_limit_gets_the_same_verdict_every_time(launcher):
    launcher.limits, launcher.slowness = replace(LIMITS, call_seconds=0.1), 1
    text = (
        "from time import process_time as now\n"
        "def f(seconds):\n    end = now() + seconds\n    while now() < end: pass"
    )

    def calls(*seconds):
        return Request("f", [("grader.calling.call:directly", {"seconds": s}) for s in seconds])

    assert not run(launcher, text, calls(*[0.085] * 5)).error
    for _ in range(3):
        with pytest.raises(Stopped, match="still running"):
            run(launcher, text, calls(0, 0.105, 0))


def test_every_process_of_a_machine_has_the_same_limits(monkeypatch, tmp_path):
    monkeypatch.setenv("FOLDWISE_CACHE", str(tmp_path))
    figures = []
    for seconds in (0.01, 0.03):
        monkeypatch.setattr(calibration, "_time_loop", lambda seconds=seconds: seconds)
        figures.append(calibration.slowness.__wrapped__())
    assert figures == [2, 2]


def test_a_scratch_folder_is_removed_however_deep(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for _ in range(sys.getrecursionlimit()):
        os.mkdir("d")
        os.chdir("d")
    scratch.remove_scratch(str(tmp_path / "d"))
    assert list(tmp_path.iterdir()) == []


def test_only_the_folders_of_dead_graders_are_swept(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    live, foreign = Path(scratch.make_scratch()), tmp_path / "foldwise-00000000-1234567-x"
    foreign.mkdir()
    with subprocess.Popen(["true"]) as dead, monkeypatch.context() as patch:
        patch.setattr(os, "getpid", lambda: dead.pid)
        Path(scratch.make_scratch(), "left").touch()
    scratch.remove_abandoned()
    assert set(tmp_path.iterdir()) == {live, foreign}


def test_a_library_that_a_confined_worker_cannot_read_is_found_before_the_run():
    """Landlock forgets its rules on WSL's /mnt/c, which is as if the folder were a secret."""
    setup = Setup(confined=True, secrets=(str(Path(np.__file__).parent),))
    with closing(Launcher(setup, LIMITS)) as launcher, pytest.raises(Unconfinable, match="/mnt/c"):
        launcher.rehearse()


def test_a_stray_conftest_does_not_hide_the_libraries(monkeypatch, tmp_path):
    for folder in ("site-packages", "exercises"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "conftest.py").touch()
        (tmp_path / folder / "library.py").write_text(f"PLACE = {folder!r}")
        monkeypatch.syspath_prepend(tmp_path / folder)
    with closing(Launcher(Setup(), LIMITS)) as launcher:
        assert (
            run(launcher, "import library\ndef f(): return library.PLACE").value == "site-packages"
        )
