import io
import os
import random
import stat
import subprocess
import sys
import zipfile

import pytest

from grader.authoring.stubs import pristine_stubs
from grader.course.syllabus import course as built_in
from grader.errors import UsageError
from grader.intake import Refused, limits, read_submission

EXERCISES = ["ex01_folds", "ex02_cross_validation", "answers"]
WORK = "# café\n\ndef kfold_indices(n, k, rng):\n    return n\n"
OTHER = WORK.replace("return n", "return k")
STUB = 'def kfold_indices(n, k, rng):\n    """Folds."""\n    raise NotImplementedError\n'
unix_only = pytest.mark.skipif(os.name == "nt", reason="needs links and pipes")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.fixture(params=["folder", "zip"])
def read(request, tmp_path):
    def read(files):
        if request.param == "zip":
            (tmp_path / "work.zip").write_bytes(zipped(files))
            return read_submission(tmp_path / "work.zip", EXERCISES)
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_submission(tmp_path, EXERCISES)

    return read


def texts(submission):
    return {source.module: source.text for source in submission.sources}


def test_a_clean_folder_has_no_notes(read):
    submission = read(
        {
            "answers.py": "best = 1\n",
            "ex01_folds.py": WORK,
            "conftest.py": 'pytest_plugins = ["grader.pytest_plugin"]\n',
            "__pycache__/ex01_folds.cpython-311.pyc": b"\0",
        }
    )
    assert [source.module for source in submission.sources] == ["ex01_folds", "answers"]
    assert submission.notes == ()


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings_and_newlines_give_the_same_text(read, encoding, newline):
    content = WORK.replace("\n", newline).encode(encoding)
    assert texts(read({"ex01_folds.py": content})) == {"ex01_folds": WORK}


def test_an_end_of_file_mark_is_dropped(read):
    assert texts(read({"ex01_folds.py": b"x = 1\n\x1a"})) == {"ex01_folds": "x = 1\n"}


@pytest.mark.parametrize(
    "name",
    [
        "EX01_Folds (1).py",
        "ex01_folds-2.py",
        "ex01_folds.py.txt",
        "ex01_folds.py.py",
        "ex01_folds.py-1.txt",
        "ex01_folds.PY",
        "ex01_folds.txt",
        "ex01_folds",
        "ex1 folds.py",
        "ex01_folds" + " copy 1" * 30 + "x.py",
        "Copy of ex01_folds.py",
        "student01_ex01_folds_final.py",
        "a/b/ex01-folds.py",
    ],
)
def test_mangled_names(read, name):
    submission = read({name: WORK})
    (source,) = submission.sources
    assert (source.module, source.text) == ("ex01_folds", WORK)
    assert source.filename.removeprefix("work.zip/") == name
    assert name in submission.notes[0]


def test_a_zip_in_a_zip_and_a_single_file(read, tmp_path):
    assert texts(read({"a/in.zip": zipped({"b\\ex01_folds.py": WORK})})) == {"ex01_folds": WORK}
    (tmp_path / "mine.py").write_bytes(WORK.encode())
    assert texts(read_submission(tmp_path / "mine.py", EXERCISES)) == {"mine": WORK}


@pytest.mark.parametrize(
    "folder",
    ["__MACOSX", ".ipynb_checkpoints", ".venv", "env", "solutions", "tests", "grader", "docs"],
)
def test_tools_and_the_course_are_never_the_students_work(read, folder):
    files = {"env/pyvenv.cfg": "", "grader/__init__.py": "", ".foldwise/ex01_folds.py": WORK}
    files |= {f"{folder}/lib/ex01_folds.py": WORK, "exercises/ex01_folds.py": STUB}
    submission = read(files)
    assert texts(submission) == {"ex01_folds": STUB}
    assert f"{folder}/" in submission.notes[0]


def test_an_environment_does_not_count_against_the_limits(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILES", 5)
    files = {f"lib/module{number}.py": "x = 1" for number in range(20)}
    assert texts(read({**files, "pyvenv.cfg": "", "ex01_folds.py": WORK})) == {"ex01_folds": WORK}


def test_the_given_folder_may_be_called_solutions(tmp_path):
    (tmp_path / "solutions").mkdir()
    (tmp_path / "solutions/ex01_folds.py").write_bytes(WORK.encode())
    assert texts(read_submission(tmp_path / "solutions", EXERCISES)) == {"ex01_folds": WORK}


@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        (("old/ex01_folds (1).py", WORK), ("ex01_folds.py", STUB)),
        (("ex01_folds (1).py", "def f(:\n"), ("ex01_folds.py", STUB)),
        (("ex01_folds (1).py", WORK), ("ex01_folds.py", "")),
        (("ex01_folds (1).py", b"\0\0\0"), ("ex01_folds.py", STUB)),
        (("ex01_folds.py", WORK), ("ex01_folds (1).py", OTHER)),
        (("z/ex01_folds.py", WORK), ("a/b/ex01_folds.py", OTHER)),
        (("ex01_folds-10.py", WORK), ("ex01_folds-2.py", OTHER)),
        (("answers-1.py", "best = 0\n"), ("answers.py", "best = None\nworst = ...\n")),
    ],
)
def test_the_likelier_of_two_candidates_comes_first(read, winner, loser):
    submission = read(dict([loser, winner]))
    first, second = submission.sources
    assert first.filename.endswith(winner[0]) and second.filename.endswith(loser[0])
    assert winner[0] in submission.notes[0] and loser[0] in submission.notes[0]


def test_the_courses_own_stubs_lose_to_any_work(tmp_path):
    stubs = {name: text for name, text in pristine_stubs(built_in).items() if name != "conftest.py"}
    del stubs["ex13_hard_data.py"]  # it comes with code, so only grading can tell it from work
    for name, text in stubs.items():
        (tmp_path / name).write_bytes(text.encode())
        (tmp_path / f"{name}.txt").write_bytes(WORK.encode())
    exercises = [name.removesuffix(".py") for name in stubs]
    found = texts(read_submission(tmp_path, exercises))
    assert [found[name] for name in exercises] == [WORK] * len(exercises)
    assert "ex01_folds" in exercises


def test_other_files_are_modules_or_are_noted(read):
    submission = read(
        {
            "ex01_folds.py": "from ex01_folds_utils import f\n" + WORK,
            "ex01_folds_utils.py": WORK,
            "test_ex01_folds.py": WORK,
            "utils-1.py": WORK,
            "part-1.py": WORK,
            "part-2.py": WORK,
            "broken.py": b"\0",
            "conftest.py": "def pytest_runtest_call(): ...",
            "report.pdf": "%PDF-",
        }
    )
    modules = {"ex01_folds", "ex01_folds_utils", "test_ex01_folds", "utils", "part_1", "part_2"}
    assert set(texts(submission)) == modules
    for name in ("broken.py", "conftest.py", "report.pdf"):
        assert name in " ".join(submission.notes)


@pytest.mark.parametrize("name", ["ex01_folds.py", "work.ipynb", "only.py"])
@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (WORK.encode() + bytes(50), "binary"),
        (random.Random(0).randbytes(3000), "binary"),
        (WORK.encode("utf-16-le"), "binary"),
        (b'{"cells": [{"source": "x', "cut short"),
        (b"{\\rtf1 x = 1}", "formatted"),
    ],
    ids=range(7),
)
def test_corrupt_files_are_unreadable(read, name, content, reason):
    (source,) = read({name: content}).sources
    assert source.text == ""
    assert reason in source.unreadable


def test_a_syntax_error_is_not_corruption_and_no_code_is_no_sources(read, tmp_path):
    assert read({"essay.pdf": "x"}).sources == ()
    (source,) = read({"ex01_folds.py": "def f(:\n"}).sources
    assert (source.text, source.unreadable) == ("def f(:\n", None)
    with pytest.raises(UsageError, match="does not exist"):
        read_submission(tmp_path / "nowhere", EXERCISES)


def encrypted():
    data = bytearray(zipped({"ex01_folds.py": WORK}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


def with_link(target):
    link = zipfile.ZipInfo("ex01_folds.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zipped({link: target})


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (zipped({"../ex01_folds.py": WORK}), "outside"),
        (zipped({".venv/../../a": WORK}), "outside"),
        (zipped({"..\\a.py": WORK}), "outside"),
        (zipped({"/tmp/a.py": WORK}), "outside"),
        (zipped({"C:\\a.py": WORK}), "outside"),
        (with_link("../other/ex01_folds.py"), "link"),
        (zipped({"ex01_folds.py": WORK})[:-30], "damaged"),
        (zipped({"a.py": WORK}, zipfile.ZIP_STORED).replace(b"return", b"retorn"), "damaged"),
        (b"", "damaged"),
        (encrypted(), "encrypted"),
        (zipped({"a.py": WORK}, zipfile.ZIP_BZIP2), "method"),
        (zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({})})})}), "zips inside"),
        (zipped({"a/" * 30 + "a.py": WORK}), "folders inside"),
    ],
    ids=range(13),
)
def test_bad_zips_are_refused(read, content, reason):
    with pytest.raises(Refused, match=reason):
        read({"inner.zip": content})


@pytest.mark.parametrize(
    "limit",
    [f"MAX_{what}_BYTES" for what in ("TOTAL", "FILE", "CODE", "SOURCE")]
    + ["MAX_FILES", "MAX_ZIP_ENTRIES"],
)
def test_each_limit_refuses(read, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(Refused, match="limit of"):
        read({"a.zip": zipped({f"{name}.py": WORK for name in "abc"})})


def test_a_huge_expansion_is_refused_before_it_is_unpacked(read):
    data = bytearray(zipped({"ex01_folds.py": WORK}))
    size = data.index(b"PK\x01\x02") + 24
    data[size : size + 4] = (2_000_000_000).to_bytes(4, "little")
    with pytest.raises(Refused, match="500 MB"):
        read({"a.zip": bytes(data)})


def test_another_kind_of_archive_is_not_a_zero(read):
    with pytest.raises(Refused, match="not a zip"):
        read({"work.tar.gz": b"\x1f\x8b"})


def test_a_damaged_zip_is_refused_or_read_but_never_crashes(tmp_path):
    rng = random.Random(0)
    clean = zipped({"a/ex01_folds.py": WORK, "answers.py": "best = 1\n"})
    refusals = 0
    for _ in range(600):
        data = bytearray(clean)
        for _ in range(rng.randint(1, 3)):
            data[rng.randrange(len(data))] = rng.choice([0, 255, rng.randrange(256)])
        (tmp_path / "a.zip").write_bytes(data)
        try:
            found = texts(read_submission(tmp_path / "a.zip", EXERCISES))
        except Refused:
            refusals += 1
        else:
            assert found == {"ex01_folds": WORK, "answers": "best = 1\n"}
    assert 100 < refusals < 600


@unix_only
def test_links_and_pipes(tmp_path):
    folder = tmp_path / "student01"
    (folder / ".venv").mkdir(parents=True)
    (tmp_path / "secret").write_bytes(OTHER.encode())
    (folder / "draft").write_bytes(WORK.encode())
    (folder / "ex01_folds.py").symlink_to("draft")
    (folder / "loop").symlink_to(".")
    (folder / ".venv/python").symlink_to(tmp_path / "secret")
    assert texts(read_submission(folder, EXERCISES)) == {"ex01_folds": WORK}
    (folder / "answers.py").symlink_to("../secret")
    with pytest.raises(Refused, match=r"answers\.py is a link"):
        read_submission(folder, EXERCISES)
    (folder / "answers.py").unlink()
    os.mkfifo(folder / "answers.py")
    with pytest.raises(Refused, match="pipe"):
        read_submission(folder, EXERCISES)


def test_importing_it_loads_no_heavy_library():
    code = "import sys, grader.intake; print({'numpy', 'nbformat'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
