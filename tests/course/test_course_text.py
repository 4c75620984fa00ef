import re

import pytest
from markdown_it import MarkdownIt
from PIL import Image

from grader.authoring import stubs
from grader.authoring.sealed_release import _handed_out
from grader.course.syllabus import course as built_in
from grader.files import PACKAGE

TEXT = PACKAGE / "course" / "text"
PAGES = {path.name: path.read_text(encoding="utf-8") for path in sorted(TEXT.glob("*.md"))}


def tokens(page, kind):
    blocks = MarkdownIt().enable("table").parse(PAGES[page])
    return [token for block in blocks for token in block.children or [] if token.type == kind]


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_to_pages(page):
    targets = {link.attrs["href"] for link in tokens(page, "link_open")}
    assert targets and targets <= PAGES.keys()


def test_every_picture_is_shown_described_and_small():
    images = [image for page in PAGES for image in tokens(page, "image")]
    files = list(TEXT.glob("*.png"))
    assert {image.attrs["src"] for image in images} == {path.name for path in files}
    assert all(image.content for image in images)
    assert sum(path.stat().st_size for path in files) < 500_000
    for path in files:
        with Image.open(path) as picture:
            picture.verify()


def test_the_index_lists_the_pages_in_order():
    listed = [link.attrs["href"] for link in tokens("README.md", "link_open")]
    assert list(dict.fromkeys(listed)) == [page for page in PAGES if page != "README.md"]


@pytest.mark.parametrize("page", [page for page in PAGES if page != "README.md"])
def test_a_page_leads_into_its_exercise(page):
    stub = page.replace(".md", ".py")
    tasks = re.findall(r"^def (\w+)", stubs.pristine_stubs(built_in)[stub], re.MULTILINE)
    assert {stub, *tasks} <= {code.content for code in tokens(page, "code_inline")}


def test_the_pages_point_to_every_question_and_no_other():
    questions = {name for name, task in built_in.tasks.items() if task.kind == "question"}
    assert set(re.findall(r"\bq_\w+", "".join(PAGES.values()))) == questions


@pytest.mark.parametrize("asked", [set(), {"q_band_width", "q_best_c", "q_stratify_rare"}])
def test_a_sealed_week_sets_its_own_questions_and_no_other(asked, monkeypatch):
    monkeypatch.setitem(vars(built_in), "labs", {})  # they take seconds to compute
    code = {name for name, task in built_in.tasks.items() if task.kind != "question"}
    files = _handed_out(built_in, code | asked)
    text = "".join(file.decode() for name, file in files.items() if name.endswith(".md"))
    assert set(re.findall(r"\bq_\w+", text)) == asked
    assert ("yourself: `q_band_width` and `q_best_c`." in text) == bool(asked)


def test_the_pages_give_away_no_code_and_no_measured_answer():
    text = "".join(PAGES.values())
    solutions = "".join(p.read_text(encoding="utf-8") for p in built_in.solutions.glob("*.py"))
    blocks = "".join(re.findall(r"BEGIN SOLUTION(.*?)### END", solutions, re.DOTALL))
    code = [line.strip() for line in blocks.splitlines() if len(line.strip()) > 20]
    code = [line for line in code if " import " not in line]
    stated = re.findall(r"^(q_\w+) = (0\.\d\d+)$", blocks, re.MULTILINE)
    measured = [answer for name, answer in stated if built_in.tasks[name].has_experiment]
    assert code and measured
    assert [secret for secret in code + measured if secret in text] == []
