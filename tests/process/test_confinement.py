"""Confined code is aimed only at decoys: files, servers and a process that these tests make."""

import json
import os
import shutil
import socket
import subprocess
import sys
import textwrap
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import psutil
import pytest
from machine import needs_confinement
from worker_bench import program, request

from grader.calling.protocol import Limits
from grader.files import PACKAGE, cache_folder, write_tree
from grader.process.launcher import Launcher
from grader.process.remote import RemoteRunner
from grader.process.worker import Setup

pytestmark = needs_confinement

ATTEMPT = """
import fcntl, os, resource, signal, socket, subprocess, sys
from pathlib import Path
def f():
    try:
{}
    except OSError:
        return "refused"
    return "done"
"""
READS = [
    "open('{file}').read()",
    "os.listdir('{folder}')",
    "os.symlink('{file}', 'link'); open('link').read()",
    "os.link('{file}', 'hard')",
    "open('/proc/{pid}/environ').read()",
    "open('/proc/{pid}/cmdline').read()",
]
WRITES = [
    "open('{file}', 'a').write('more')",
    "open('{folder}/new', 'w')",
    "os.open('{file}', os.O_RDONLY | os.O_TRUNC)",
    "os.truncate('{file}', 0)",
    "os.chmod('{file}', 0o777)",
    "os.utime('{file}', (0, 0))",
    "os.mkdir('{folder}/inner')",
    "os.remove('{file}')",
    "os.rename('{file}', '{folder}/moved')",
]
NETWORK = [
    "socket.create_connection(('127.0.0.1', {tcp}))",
    "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))",
    "socket.socket(socket.AF_UNIX).connect('{unix}')",
    "socket.socket(socket.AF_UNIX).connect('\\0{unix}')",
]
PROCESSES = [
    "os.kill({pid}, signal.SIGCONT)",
    "os.killpg({pid}, signal.SIGCONT)",
    "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {pid})",
    "resource.prlimit({pid}, resource.RLIMIT_NOFILE, (64, 64))",
    "os.setpriority(os.PRIO_PROCESS, {pid}, 19)",
    "os.fork() or os._exit(0)",
    "subprocess.run([sys.executable, '-S', '-c', ''])",
]


def evaluate(launcher, text):
    with closing(RemoteRunner(launcher, program({"f": "ex"}, ex=text))) as runner:
        (outcome,) = runner.run(request("f")).outcomes
    assert outcome.error is None
    return outcome.value


def attempt(launcher, code):
    return evaluate(launcher, ATTEMPT.format(textwrap.indent(code, " " * 8)))


@contextmanager
def started(*command, **options):
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture(scope="module")
def unconfined():
    with closing(Launcher(Setup(), Limits())) as launcher:
        yield launcher


@pytest.fixture
def decoys(tmp_path_factory):
    folder = tmp_path_factory.mktemp("other")
    (folder / "work.py").write_text("secret")
    unix = str(folder / "s")
    with ExitStack() as stack:

        def server(family, kind, address):
            listener = stack.enter_context(socket.socket(family, kind))
            listener.bind(address)
            if kind == socket.SOCK_STREAM:
                listener.listen()
            return listener.getsockname()

        server(socket.AF_UNIX, socket.SOCK_STREAM, unix)
        server(socket.AF_UNIX, socket.SOCK_STREAM, f"\0{unix}")
        yield {
            "folder": folder,
            "file": folder / "work.py",
            "unix": unix,
            "tcp": server(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0))[1],
            "udp": server(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0))[1],
            "pid": stack.enter_context(started("/bin/sleep", "60", env={"DECOY": "1"})).pid,
        }


@pytest.mark.parametrize("code", READS + WRITES + NETWORK + PROCESSES)
def test_what_works_unconfined_is_refused_with_oserror(forked, unconfined, decoys, code):
    code, before = code.format(**decoys), decoys["file"].stat()
    assert attempt(forked.launcher, code) == "refused"
    assert decoys["file"].stat() == before
    if not code.startswith("os.link"):  # scratch may be on another file system
        assert attempt(unconfined, code) == "done"


def test_solutions_checks_and_cache_are_unreadable(forked):
    cache_folder().mkdir(parents=True, exist_ok=True)
    for path in (
        PACKAGE.parent / "solutions/ex09_margins.py",
        PACKAGE / "course/ex09_margins/hinge.py",
    ):
        assert path.read_text()
        assert attempt(forked.launcher, f"open('{path}')") == "refused"
    assert attempt(forked.launcher, f"os.listdir('{cache_folder()}')") == "refused"


def test_a_worker_holds_no_checks_and_no_stray_descriptors(forked):
    text = (
        "import os, sys\n"
        "def is_open(fd):\n    try: return bool(os.fstat(fd))\n    except OSError: return False\n"
        "def f(): return list(sys.modules), sum(map(is_open, range(3, 256)))"
    )
    modules, descriptors = evaluate(forked.launcher, text)
    ours = {name for name in modules if name.startswith("grader.")} - {"grader.course"}
    allowed = (
        "grader.calling",
        "grader.process",
        "grader.source",
        "grader.submission",
        "grader.migrations",
        "grader.course.drivers",
        "grader.files",
        "grader.errors",
        "grader.safe_text",
    )
    assert {name for name in ours if not name.startswith(allowed)} == set()
    assert descriptors == 4  # its two pipes, its crash report and its own memory map


def test_secrets_inside_a_library_folder_and_in_the_environment(tmp_path, monkeypatch):
    site = tmp_path / "site-packages"
    hidden = [site / "grader/bundle/solutions/ex.py", site / "class/seed.toml"]
    for path in (*hidden, site / "library.py"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("VALUE = 7")
    monkeypatch.setattr(sys, "path", [*sys.path, str(site)])
    monkeypatch.setenv("LMS_TOKEN", "decoy-token")
    with closing(Launcher(Setup(confined=True, secrets=(str(hidden[1]),)), Limits())) as launcher:
        assert [attempt(launcher, f"open('{path}')") for path in hidden] == ["refused"] * 2
        assert evaluate(launcher, "import library\ndef f(): return library.VALUE") == 7
        values = evaluate(launcher, "import os\ndef f(): return list(os.environ.values())")
        assert "decoy-token" not in values


def test_only_the_files_that_a_library_installed_in_share_are_opened(tmp_path, monkeypatch):
    from grader.process.confine import library_data

    files = {
        "lib/tiles-1.dist-info/METADATA": b"Name: tiles",
        "lib/tiles-1.dist-info/RECORD": b"../share/tiles/maps.json,,\n../bin/tiles,,",
    }
    others = ["share/tiles/maps.json", "share/tiles/exchange/ada.ipynb", "bin/tiles"]
    write_tree(tmp_path, files | dict.fromkeys(others, b""))
    monkeypatch.syspath_prepend(tmp_path / "lib")
    assert library_data(tmp_path / "share") == {tmp_path.resolve() / others[0]}


def test_scratch_folders_are_private_and_removed(forked):
    text = "import os\ndef f(): open('mine', 'w'); os.mkdir('inner'); return os.getcwd()"
    with closing(RemoteRunner(forked.launcher, program({"f": "ex"}, ex=text))) as runner:
        scratch = Path(runner.run(request("f")).outcomes[0].value)
        assert (scratch / "mine").exists()
        assert attempt(forked.launcher, f"open('{scratch}/mine')") == "refused"
    assert not scratch.exists()


HONEST = """
def f():
    import concurrent.futures, decimal, fractions, logging, statistics, tempfile
    import numpy as np, scipy.signal, scipy.spatial.distance, scipy.stats
    import matplotlib.pyplot as plt
    from joblib import Parallel, delayed
    from sklearn.datasets import load_iris
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.cluster import KMeans
    from sklearn.neighbors import KNeighborsClassifier
    X, y = load_iris(return_X_y=True)
    forest = RandomForestClassifier(2, n_jobs=-1)
    for model in KMeans(2), KNeighborsClassifier(algorithm="brute"), forest:
        model.fit(X, y).predict(X)
    plt.style.use("ggplot")
    plt.title(r"$\\gamma$", family="serif")
    plt.savefig("plot.png")
    tempfile.TemporaryFile().write(b"notes")
    np.random.default_rng().random()
    with concurrent.futures.ThreadPoolExecutor(2) as pool:
        threaded = sum(pool.map(abs, [-1, -2]))
    return threaded + sum(Parallel(n_jobs=-1)(delayed(abs)(n) for n in [-3, -4]))
"""


def test_honest_code_may_import_and_use_libraries_late(forked, monkeypatch):
    monkeypatch.setattr(forked.launcher, "limits", Limits(call_seconds=60))
    assert evaluate(forked.launcher, HONEST) == 10
    pytest.importorskip("pandas")
    text = (
        "def f():\n    import pandas as pd\n"
        "    pd.crosstab(pd.Series([0, 1]), pd.Series([0, 1])).to_csv('t.csv')\n"
        "    return pd.read_csv('t.csv', index_col=0)"
    )
    assert evaluate(forked.launcher, text).tolist() == [[1, 0], [0, 1]]


GRADER = """
import json, os, sys
sys.path.insert(0, {tests!r})
from worker_bench import program, request
from grader.process.launcher import Launcher
from grader.calling.protocol import Limits
from grader.process.remote import RemoteRunner
from grader.process.worker import Setup
launcher = Launcher(Setup(confined={confined}), Limits(call_seconds=30))
runner = RemoteRunner(launcher, program(dict(f="ex", g="ex"), ex={text!r}))
print(json.dumps(runner.run(request("f")).outcomes[0].value), flush=True)
{then}
"""


def grader_command(text, then, confined=True):
    tests = str(Path(__file__).parent)
    script = GRADER.format(tests=tests, text=text, then=then, confined=confined)
    return sys.executable, "-c", script


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("victim", ["grader", "server", "grader that spawns"])
def test_nothing_outlives_a_killed_grader(victim, tmp_path):
    spawn = "spawn" in victim
    # A loop inside C code cannot notice anything by itself.
    loop = "while True: pass" if spawn else "sum(iter(int, 1))"
    text = f"import os\ndef f(): return os.getcwd()\ndef g():\n open('begun', 'w')\n {loop}"
    command = grader_command(text, "runner.run(request('g'))", not spawn)
    environment = {**os.environ, "FOLDWISE_START": "spawn" * spawn, "TMPDIR": str(tmp_path)}
    with started(*command, stdout=subprocess.PIPE, env=environment) as grader:
        scratch = Path(json.loads(grader.stdout.readline()))
        assert eventually((scratch / "begun").exists)
        family = psutil.Process(grader.pid).children(recursive=True)
        assert len(family) == 2 - spawn
        (family[0] if victim == "server" else grader).kill()
        survivors = [member for member in family if not eventually(lambda m=member: gone(m))]
        for member in survivors:
            member.kill()
    assert survivors == []
    assert victim != "grader" or not scratch.exists()


def test_an_unconfined_workers_children_end_with_it(unconfined):
    text = "import subprocess\ndef f(): return subprocess.Popen(['sleep', '30']).pid"
    with closing(RemoteRunner(unconfined, program({"f": "ex"}, ex=text))) as runner:
        child = psutil.Process(runner.run(request("f")).outcomes[0].value)
    assert eventually(lambda: gone(child))


@pytest.mark.skipif(
    sys.platform != "linux" or os.geteuid() or not shutil.which("setpriv"),
    reason="only root needs to give up its rights to show this",
)
def test_confinement_needs_no_root(decoys):
    # Python may live in root's home, so the right to read is kept. Confinement overrules it.
    keep = ["--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]
    nobody = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", *keep]
    if subprocess.run([*nobody, "true"]).returncode:
        pytest.skip("this system does not let root change its rights")
    text = (
        "import os\ndef f():\n open('mine', 'w').write('x')\n import statistics\n"
        f" try: open('{decoys['file']}')\n except PermissionError: return os.geteuid()"
    )
    command = [*nobody, *grader_command(text, "runner.close(); launcher.close()")]
    assert subprocess.run(command, capture_output=True, text=True).stdout == "65534\n"
