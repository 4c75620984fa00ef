import codecs
import shutil
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from grader.authoring.record import Terms
from grader.authoring.sealed_release import sealed_copy
from grader.authoring.workspace import new_release
from grader.engine.course_loading import load_course
from grader.files import ROOT

LINES = (
    "# Lines\n\n![A fit](<my pictures/fit.png>)\n\n## Do\n\nIn `ex01_lines.py`, go.\n\n## More\n"
)


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A copy of the second course, which is also the working folder."""
    folder = shutil.copytree(ROOT / "examples" / "regression", tmp_path / "course")
    monkeypatch.chdir(folder)
    Path("text/my pictures").mkdir()
    shutil.copy(ROOT / "docs/images/heat-map.png", "text/my pictures/fit.png")
    Path("text/ex01_lines.md").write_text(LINES + "\nSee [descent](ex02_descent.md#rates).\n")
    Path("text/ex02_descent.lab.html").write_text('<canvas id="slope"></canvas>')
    return folder


def page(name):
    return BeautifulSoup(Path("lesson", f"{name}.html").read_bytes(), "html.parser")


def test_any_course_gets_its_pages_pictures_labs_and_progress(course, foldwise):
    Path("text/index.md").write_text("# <b>Welcome</b>\n\n![gone](../solutions/answers.py)")
    Path("work").mkdir()
    solved = Path("solutions/ex01_lines.py").read_text()
    Path("work/ex01_lines.py").write_text(
        solved + "\ndef r_squared(*a):\n    raise OSError('<i>')\n"
    )

    printed = foldwise("lesson work")

    assert "1 of 4 tasks done." in printed
    assert "index.md: The picture ../solutions/answers.py is not in" in printed
    lines = page("ex01_lines")
    order = [part.get("id") or part["class"][-1] for part in lines.select("h2, .tasks")]
    assert order[:3] == ["do", "tasks", "more"]
    assert lines.select_one("#task-fit_line .badge").text == "passed"
    assert "<i>" in lines.select_one("#task-r_squared .verdict").text
    assert Path("lesson", lines.img["src"]).is_file()
    assert lines.select("article a[href='ex02_descent.html#rates']")
    assert page("ex02_descent").select("#slope + .tasks")
    assert page("index").select_one(".lessons a").text.strip() == "<b>Welcome</b>"
    assert page("lesson") == page("index")


def test_only_what_is_handed_out_is_shown_and_older_pages_go(course, foldwise):
    Path("text/ex02_descent.md").write_text("# Descent\n\n![Steps](steps.png)")
    Path("text/steps.png").write_bytes(b"later")
    foldwise("lesson")
    assert len(list(Path("lesson/lesson_files").iterdir())) == 2
    Path("lesson/notes.html").write_text("mine")
    Path("week/exercises").mkdir(parents=True)
    Path("week/exercises/ex01_lines.py").write_text(load_course(course).stub("ex01_lines"))
    release = new_release(load_course(course), "week1", Terms({"fit_line": 7}))
    Path("week/foldwise-release.json").write_bytes(release.to_json())

    assert "0 of 2 tasks done." in foldwise("lesson week")

    names = {path.name.rpartition("-")[2] for path in Path("lesson").rglob("*.*")}
    assert names == {"index.html", "lesson.html", "ex01_lines.html", "fit.png", "notes.html"}
    lines = page("ex01_lines")
    assert [one.text.strip() for one in lines.select(".task small")] == ["7 points", "for practice"]
    assert "ex02" not in str(lines)


@pytest.mark.slow
def test_a_sealed_week_shows_only_itself_and_calls_no_answer_right(course, foldwise, monkeypatch):
    with sealed_copy(load_course(course), ["fit_line", "r_squared", "q_slope"]) as copy:
        monkeypatch.chdir(course.parent)
        Path("answers.py").write_text("q_slope = 123")
        foldwise(f"lesson answers.py --course {copy.course.folder}")
    site = "".join(str(page(path.stem)) for path in Path("lesson").glob("*.html"))
    assert "ex01_lines" in site and "ex02_descent" not in site and "descend" not in site
    assert ">answered<" in site and ">passed<" not in site


def test_a_page_of_somebody_elses_is_never_replaced(course, foldwise):
    Path("index.html").write_text("mine")
    assert "index.html is not a page of the lessons" in foldwise("lesson --out .", 2)
    assert [path.read_text() for path in Path().glob("*.html")] == ["mine"]


def test_a_page_reads_the_same_however_it_was_saved(course, foldwise):
    text, seen = "# Café\n\n```python\nx = 1\n```\n\nNext: [on](ex02_descent.md).\n", set()
    windows = text.replace("\n", "\r\n")
    saved = [text.encode(), codecs.BOM_UTF8 + windows.encode(), windows.encode("utf-16")]
    for content in [*saved, windows.encode("cp1252")]:
        Path("text/ex01_lines.md").write_bytes(content)
        foldwise("lesson")
        seen.add(str(page("ex01_lines")))
    assert len(seen) == 1 and page("ex01_lines").h1.text == "Café"


def test_an_exercise_without_a_page_shows_its_introduction(course, foldwise):
    shutil.rmtree("text")
    foldwise("lesson")
    assert page("ex02_descent").h1.text == load_course(course).exercises[1].title
    assert page("ex02_descent").select("#task-descend")
