"""Whatever stops a run, or a part of it, the grades come out the same."""

import errno
import os
import pickle
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest
from batch_bench import (
    finish,
    foldwise,
    results,
    running,
    slow_class,
    start,
    until,
    write_class,
)
from machine import needs_confinement

from grader.classroom import config
from grader.classroom.batch.class_run import Batch, Plan
from grader.classroom.batch.dispatch import grade_all
from grader.classroom.batch.job import Job, this_build
from grader.classroom.batch.pool import Pool
from grader.classroom.roster import find_students
from grader.course.syllabus import course as built_in
from grader.errors import GraderFault, UsageError
from grader.files import DATA, PACKAGE
from grader.session import Settings
from grader.submission import Source, Submission

pytestmark = [pytest.mark.slow, needs_confinement]
STUDENTS = 24
GRADE = "grade", "class", "--out", "out"


def contents(out):
    return {p.relative_to(out): p.read_bytes() for p in out.rglob("*") if p.is_file()}


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("undisturbed")
    write_class(folder, slow_class(STUDENTS))
    foldwise(folder, *GRADE, "--jobs", 1)
    return contents(folder / "out")


@pytest.fixture
def folder(tmp_path):
    write_class(tmp_path, slow_class(STUDENTS))
    return tmp_path


def plan_for(folder):
    chosen = config.load(built_in, folder / "foldwise.toml")
    return Plan(folder / "class", find_students(folder / "class"), folder / "out", chosen)


def test_a_dead_process_a_second_run_a_kill_and_a_full_disk(folder, undisturbed, monkeypatch):
    out, scratch = folder / "out", folder / "scratch"
    scratch.mkdir()
    run = start(folder, *GRADE, "--jobs", 1, env=os.environ | {"TMPDIR": str(scratch)})
    with ExitStack() as stack:
        stack.callback(run.kill)
        until(lambda: len(results(out)) >= 2)
        family = psutil.Process(run.pid).children(recursive=True)
        (grading,) = psutil.Process(run.pid).children()
        grading.kill()
        with pytest.raises(UsageError, match="Another `foldwise grade`"):
            Batch(plan_for(folder), print).run()
        until(lambda: len(results(out)) >= 8)
        family += psutil.Process(run.pid).children(recursive=True)
    run.communicate()
    until(lambda: not running(family))
    assert not (out / "grades.csv").exists() and not list(scratch.iterdir())

    done, write = len(results(out)), Path.write_bytes

    def fill_the_disk(path, content):
        if path.is_relative_to(out) and len(results(out)) > done:
            write(path, content[:100])
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, content)

    mine = set(psutil.Process().children(recursive=True))
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(Path, "write_bytes", fill_the_disk)
        Batch(plan_for(folder), print).run()
    assert set(psutil.Process().children(recursive=True)) <= mine

    (out / "results/.left.partial").write_text("{")
    assert f"({done + 1} unchanged)" in foldwise(folder, *GRADE, "--jobs", 1)
    assert contents(out) == undisturbed


def test_a_job_that_kills_every_process_is_blank_and_little_is_read_ahead(folder, monkeypatch):
    monkeypatch.setattr("grader.classroom.batch.grading_process._BOOT", "pass")
    pool, taken = Pool(b"", {}), []
    jobs = ((taken.append(number), Job(Submission(()))) for number in range(1000))
    assert isinstance(next(grade_all(pool, jobs))[1], GraderFault) and len(taken) <= 3
    pool.shutdown()

    monkeypatch.setattr(Batch, "_rehearse", lambda batch, executor: None)
    write_class(folder / "two", slow_class(2))
    batch = Batch(plan_for(folder / "two"), print)
    batch.run()
    assert [(one.score, one.our_fault) for one in batch.tally.summaries] == [(None, True)] * 2


def test_a_process_is_replaced_after_its_share_of_jobs(monkeypatch):
    monkeypatch.setattr("grader.classroom.batch.pool.JOBS_PER_PROCESS", 2)
    settings = Settings(built_in)
    pool, used, verdicts = Pool(pickle.dumps(settings), this_build(settings)), [], []
    half = Source("ex09_margins", "ex09_margins.py", "def margin_width(w): return (w @ w) ** -0.5")
    try:
        for _ in range(3):
            with pool.borrow() as process:
                used.append(process)
                verdicts += process.grade(Job(Submission((half,)), ("margin_width",))).tasks
        assert used[0] is used[1] and not used[1].is_alive and used[2].is_alive
    finally:
        pool.shutdown()
    assert verdicts[0].mistake == "half-width" and verdicts == verdicts[:1] * 3


@pytest.fixture
def cluster(tmp_path):
    """A scheduler's address, and a function that starts a worker with a cache of its own."""
    pytest.importorskip("distributed")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    address, processes = f"tcp://127.0.0.1:{port}", []
    loopback = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"

    def dask(*arguments, **environment):
        home = tmp_path / f"machine{len(processes)}"
        home.mkdir()
        environment |= {"FOLDWISE_CACHE": str(home), "TMPDIR": str(home)}
        with open(home / "log", "w") as log:
            command = [sys.executable, "-m", "dask", *arguments, *loopback]
            options = {"cwd": home, "env": os.environ | environment, "stderr": log}
            processes.append(subprocess.Popen(command, **options))
        return processes[-1]

    dask("scheduler", "--port", str(port))
    until(lambda: "Scheduler at" in (tmp_path / "machine0/log").read_text())
    yield address, lambda **env: dask("worker", address, "--nthreads", "1", "--no-nanny", **env)
    for process in processes:
        process.kill()
        process.wait()


def test_a_cluster_grades_alike_though_workers_die_and_unfit_ones_join(
    folder, undisturbed, cluster
):
    address, worker = cluster
    out, altered = folder / "out", folder / "altered"
    shutil.copytree(PACKAGE, altered / "grader")
    shutil.copytree(DATA, altered / "data")
    shutil.copytree(built_in.solutions, altered / "solutions")
    shutil.copy(altered / "data/splice-test.csv.gz", altered / "data/splice-train.csv.gz")
    with open(altered / "grader/course/shared/rules.py", "a") as file:
        file.write("# another version\n")

    unconfined = worker(FOLDWISE_START="spawn")
    printed = foldwise(folder, *GRADE, "--scheduler", address, status=3)
    assert "confinement needs" in printed and "no worker that can grade" in printed
    assert not results(out)
    unconfined.kill()

    doomed = worker()
    run = start(folder, *GRADE, "--scheduler", address)
    with ExitStack() as stack:
        stack.callback(run.kill)
        until(lambda: len(results(out)) >= 3 or run.poll() is not None)
        family = psutil.Process(doomed.pid).children(recursive=True)
        doomed.kill()
        worker(PYTHONPATH=str(altered))
        refusal = next(line for line in run.stdout if "Refused" in line)
        version = this_build(config.Config(built_in).settings())["course version"]
        assert f"not {version}; data digest is" in refusal and len(results(out)) < STUDENTS
        survivor = worker()
        finish(run)
    assert contents(out) == undisturbed
    until(lambda: not running(family) and not psutil.Process(survivor.pid).children())
