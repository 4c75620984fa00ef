"""Foldwise as users install it, away from the checkout. Nothing here reaches the network."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest

from grader.files import PACKAGE

CHECKOUT = PACKAGE.parent
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index", "--disable-pip-version-check"]
ONE_FILE = "exercises/ex09_margins.py"


def run(*command, cwd, status=0):
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHONPATH", "GIT_"))}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def install(make_venv, folder, what):
    scripts = make_venv(folder / "venv")
    pip = [scripts / "python", "-m", "pip", "install", "--ignore-installed", "--no-compile"]
    run(*pip, *OFFLINE, what, cwd=folder)
    where = run(scripts / "python", "-c", "import grader; print(grader.__file__)", cwd=folder)
    assert where.startswith(str(folder / "venv"))
    return scripts


def pytest_in(scripts, course, *arguments, status):
    # -P leaves the working folder off the path, as the `pytest` command does.
    return run(scripts / "python", "-P", "-m", "pytest", *arguments, cwd=course, status=status)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as it is now, committed."""
    if not shutil.which("git"):
        pytest.skip("needs git")
    folder = tmp_path_factory.mktemp("repository")
    for name in ("grader", "solutions", "data", "exercises", "docs"):
        shutil.copytree(
            CHECKOUT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(CHECKOUT / name, folder)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Everything"]):
        run(*git, *step, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    """Built through the source distribution, so that one is proved too."""
    out = tmp_path_factory.mktemp("dist")
    build = [sys.executable, "-m", "build", "--no-isolation", "--skip-dependency-check"]
    run(*build, "--outdir", out, repository, cwd=out)
    return next(out.glob("*.whl"))


@pytest.fixture(scope="module")
def from_wheel(make_venv, wheel, tmp_path_factory):
    return install(make_venv, tmp_path_factory.mktemp("wheel"), wheel)


@pytest.fixture(scope="module")
def from_git(make_venv, repository, tmp_path_factory):
    return install(make_venv, tmp_path_factory.mktemp("git"), f"git+{repository.as_uri()}")


def test_the_wheel_installs_only_grader(wheel):
    with zipfile.ZipFile(wheel) as packed:
        tops = {name.partition("/")[0] for name in packed.namelist()}
    assert {top for top in tops if not top.endswith(".dist-info")} == {"grader"}


@pytest.mark.slow
@pytest.mark.parametrize("installed", ["from_wheel", "from_git"])
def test_init_then_pytest(installed, request, tmp_path):
    scripts = request.getfixturevalue(installed)
    run(scripts / "foldwise", "init", "course", cwd=tmp_path)
    screen = pytest_in(scripts, tmp_path / "course", "exercises/", status=1)
    assert "kfold_indices" in screen and "Traceback" not in screen
    assert "4 passed" in pytest_in(scripts, tmp_path / "course", ONE_FILE, "--solutions", status=0)


@pytest.mark.slow
def test_a_release_gives_the_same_verdicts_with_no_solutions(from_wheel, make_venv, tmp_path):
    (tmp_path / "foldwise.toml").write_text('version = 2\nassignments.a.tasks = ["ex09_margins"]')
    run(from_wheel / "foldwise", "release", "copy", cwd=tmp_path)
    run(sys.executable, "-m", "grader", "release", "twin", cwd=tmp_path)
    copy, twin = tmp_path / "copy", tmp_path / "twin"
    assert {p.relative_to(copy) for p in copy.rglob("*")} == {
        p.relative_to(twin) for p in twin.rglob("*")
    }
    student = install(make_venv, tmp_path, copy)
    assert not list(tmp_path.rglob("solutions"))
    assert "margin_width" in pytest_in(student, copy, "exercises/", status=1)

    right = (CHECKOUT / "solutions/ex09_margins.py").read_text("utf-8")
    half = "def margin_width(w): return 1 / np.linalg.norm(w)"
    (copy / ONE_FILE).write_text(f"{right}\n{half}\n", "utf-8")
    ours, theirs = (
        json.loads(run(scripts / "foldwise", "check", "--json", cwd=copy, status=1))
        for scripts in (from_wheel, student)
    )
    for mine, sealed in zip(ours["tasks"], theirs["tasks"], strict=True):
        for field in ("task", "status", "score", "mistake", "headline", "case"):
            assert mine[field] == sealed[field]
    verdicts = {task["task"]: task["mistake"] or task["status"] for task in theirs["tasks"]}
    assert (verdicts["margin_width"], verdicts["hinge_losses"]) == ("half-width", "passed")


def test_the_import_contracts_cover_every_scheme_and_make_no_exception():
    settings = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))
    contracts = settings["tool"]["importlinter"]["contracts"]
    assert not any("ignore" in key for contract in contracts for key in contract)
    modules = {path.stem for path in (CHECKOUT / "grader/course").glob("[a-z]*.py")}
    modules |= {path.parent.name for path in (CHECKOUT / "grader/course").glob("*/__init__.py")}
    covered = {name.rpartition(".")[2] for name in contracts[1]["source_modules"]}
    assert modules - covered == {"drivers", "lesson", "syllabus"}
