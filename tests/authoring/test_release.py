import re

import pytest

from grader.authoring import release
from grader.authoring.stubs import pristine_stubs
from grader.classroom import config
from grader.course.syllabus import course as built_in
from grader.errors import UsageError
from grader.session import read_folder

SEED = 918273645


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("empty")
    table = {"version": 1, "seed": SEED, "tasks": ["ex06_roc"], "points": {"roc_auc": 12.5}}
    release.write_release(folder, config.parse(built_in, table))
    return folder


def test_the_copy_holds_pristine_stubs_and_nothing_else_of_the_checkout(copy):
    tops = {"grader", "exercises", "lessons", "README.md", "LICENSE", "pyproject.toml"}
    assert {path.name for path in copy.iterdir()} == {*tops, ".gitignore"}
    written = {path.name: path.read_text("utf-8") for path in (copy / "exercises").iterdir()}
    assert written == pristine_stubs(built_in)
    assert [path.name for path in (copy / "grader/bundle").iterdir()] == ["data"]


def test_no_file_holds_a_solution_or_the_seed(copy):
    everything = b"".join(path.read_bytes() for path in copy.rglob("*") if path.is_file())
    blocks = [
        block.strip()
        for path in built_in.solutions.glob("ex*.py")
        for block in re.findall(r"BEGIN SOLUTION\n(.*?)#+ END", path.read_text("utf-8"), re.DOTALL)
    ]
    assert len(blocks) >= 25
    assert [text for text in (*blocks, str(SEED)) if text.encode() in everything] == []


def test_the_readme_says_what_counts(copy):
    readme = (copy / "README.md").read_text("utf-8")
    assert "`roc_auc` | 12.5 |" in readme and "margin_width" not in readme


def test_the_whole_copy_can_be_handed_in(copy):
    modules = {source.module for source in read_folder(built_in, copy).sources}
    assert modules == {name.removesuffix(".py") for name in pristine_stubs(built_in)} - {"conftest"}


@pytest.mark.parametrize("target", [".", "work.py", "work.py/inner"])
def test_work_is_never_overwritten(tmp_path, target):
    (tmp_path / "work.py").write_text("mine")
    with pytest.raises(UsageError):
        release.write_release(tmp_path / target, config.Config(built_in))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_failure_leaves_no_half_copy(tmp_path, monkeypatch):
    def full_disk(course, folder):
        raise OSError("No space left on device")

    monkeypatch.setattr(release, "init_course", full_disk)
    with pytest.raises(UsageError, match="No space"):
        release.write_release(tmp_path / "copy", config.Config(built_in))
    assert list(tmp_path.iterdir()) == []
