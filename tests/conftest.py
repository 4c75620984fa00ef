import os
import site
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

import grader.cli
from grader.course.syllabus import course as built_in


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Skip the slow tests unless asked for, and have one process run each file but the corpus's."""
    if not (os.environ.get("FOLDWISE_SLOW") or os.environ.get("FOLDWISE_UPDATE_GOLDEN")):
        for item in items:
            if item.get_closest_marker("slow"):
                item.add_marker(pytest.mark.skip(reason="needs FOLDWISE_SLOW"))
    if config.pluginmanager.hasplugin("xdist"):
        for item in items:
            if item.path.name != "test_corpus.py":
                item.add_marker(pytest.mark.xdist_group(item.path.stem))


@pytest.fixture
def foldwise(monkeypatch, capsys):
    """Runs the command in this process, which saves seconds of imports, and returns its output."""

    def run(command, status=0):
        monkeypatch.setattr(sys, "argv", ["foldwise", *command.split()])
        with pytest.raises(SystemExit) as ended:
            grader.cli.main()
        printed = capsys.readouterr()
        assert ended.value.code == status, printed.out + printed.err
        return printed.out + printed.err * (status > 1)

    return run


@pytest.fixture
def move_solutions(monkeypatch):
    """Sets where the built-in course finds its solutions. None makes it a student's copy."""
    return lambda folder: monkeypatch.setitem(vars(built_in), "solutions", folder)


@pytest.fixture(scope="session")
def make_venv():
    """Makes environments that borrow this one's libraries, and returns their scripts' folder.

    The borrowed folders' own .pth files are not read, so the checkout stays off the path.
    """

    def make(folder, *more):
        venv.create(folder, symlinks=True)
        paths = sysconfig.get_paths("venv", vars={"base": str(folder), "platbase": str(folder)})
        lines = [*map(str, more), *site.getsitepackages()]
        Path(paths["purelib"], "borrowed.pth").write_text("\n".join(lines))
        return Path(paths["scripts"])

    return make
