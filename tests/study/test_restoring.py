import pytest

from grader.authoring.stubs import pristine_stubs
from grader.authoring.workspace import init_course
from grader.course.syllabus import course as built_in
from grader.errors import UsageError
from grader.study.restoring import reset_file, reset_task

STUB = pristine_stubs(built_in)["ex09_margins.py"]
BLANK = "raise NotImplementedError"
WIDTH = built_in.find_task("margin_width")


def written(*bodies):
    text = STUB
    for body in bodies:
        text = text.replace(BLANK, body, 1)
    return text


@pytest.fixture
def path(tmp_path):
    return tmp_path / "ex09_margins.py"


def test_init_adds_what_is_missing_and_keeps_what_is_there(tmp_path, monkeypatch):
    (tmp_path / "text/pictures").mkdir(parents=True)
    (tmp_path / "text/pictures/a.png").write_bytes(b"\x89PNG")
    monkeypatch.setitem(vars(built_in), "folder", tmp_path)
    root = tmp_path / "course"
    init_course(built_in, root)
    assert (root / "lessons/pictures/a.png").read_bytes() == b"\x89PNG"
    mine, lost = root / "exercises/ex09_margins.py", root / "exercises/ex01_folds.py"
    mine.write_text("mine")
    lost.unlink()
    assert init_course(built_in, root) == ([lost], [mine])
    assert mine.read_text() == "mine"


def test_init_leaves_another_projects_pytest_settings_in_force(tmp_path):
    (tmp_path / "pyproject.toml").touch()
    init_course(built_in, tmp_path)
    assert not (tmp_path / "pytest.ini").exists()


def test_init_onto_a_file_is_refused(path):
    path.write_text("mine")
    with pytest.raises(UsageError, match="Cannot write the course"):
        init_course(built_in, path)
    assert path.read_text() == "mine"


def test_every_reset_keeps_a_backup_of_its_own(path):
    backups = []
    for content in (b"first", b"\xff\x00second"):
        path.write_bytes(content)
        backups.append(reset_file(built_in, path))
    assert [backup.read_bytes() for backup in backups] == [b"first", b"\xff\x00second"]
    assert path.read_text(encoding="utf-8") == STUB
    assert reset_file(built_in, path) is None


def test_nothing_is_reset_without_a_backup(path):
    path.write_text("mine")
    (path.parent / ".foldwise").touch()
    with pytest.raises(UsageError, match="as it was"):
        reset_file(built_in, path)
    assert path.read_text() == "mine"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("body", ["return 1", "return (1 +", "  return 1"])
def test_resetting_a_task_leaves_the_others(path, body, newline):
    before = written(body, "return 2  # γ").replace("\n", newline).encode()
    path.write_bytes(before)
    assert reset_task(built_in, path, WIDTH).read_bytes() == before
    assert path.read_bytes() == before.replace(
        f"    {body}{newline}".encode(), f"    {BLANK}{newline}".encode(), 1
    )


def test_a_syntax_error_in_another_task_stops_the_reset(path):
    path.write_text(written("return 1", "return (2"), encoding="utf-8")
    with pytest.raises(UsageError, match=r"foldwise reset ex09_margins\.py"):
        reset_task(built_in, path, WIDTH)
    assert path.read_text(encoding="utf-8") == written("return 1", "return (2")


def test_a_deleted_task_comes_back(path):
    path.write_text("x = 1\n")
    reset_task(built_in, path, WIDTH)
    assert path.read_text(encoding="utf-8").startswith("x = 1\n\n\ndef margin_width(")


def test_one_answer_is_reset(tmp_path):
    stub, path = pristine_stubs(built_in)["answers.py"], tmp_path / "answers.py"
    path.write_text(stub.replace("= None", "= 7"), encoding="utf-8")
    reset_task(built_in, path, built_in.find_task("q_stratify_rare"))
    text = path.read_text(encoding="utf-8")
    assert "q_stratify_rare = None" in text
    assert text.count("= 7") == stub.count("= None") - 1
