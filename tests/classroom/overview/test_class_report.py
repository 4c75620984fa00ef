"""The class report of made-up results, and a student's page, in a real browser."""

import ast
import random
import re
from contextlib import closing
from dataclasses import replace

import pytest
from machine import CHROMIUM

from grader.classroom.batch.tally import Tally
from grader.classroom.overview import similarity
from grader.classroom.overview.concerns import concerns
from grader.classroom.overview.pages import PER_PAGE, write_class_report
from grader.classroom.overview.records import ClassRecords, Work
from grader.classroom.overview.similarity import similar_pairs
from grader.classroom.roster import Student, file_stem
from grader.course.syllabus import course as built_in
from grader.engine.drawing import with_drawing
from grader.engine.result import Part, Result, TaskResult
from grader.files import write_atomically
from grader.report.final_marks import Decisions, FinalMarks
from grader.report.html import result_page

pytestmark = pytest.mark.slow

ATTACK = "</textarea></script><script>window.attacked = 1</script>"
ODD_ID = '=1+1, "#?' + ATTACK
TASKS = [built_in.tasks[name] for name in ("confusion_matrix", "roc_auc", "support_vector_mask")]
OPTIONAL = next(task for task in built_in.tasks.values() if task.part and task.mistakes)
LONG_LINE = f"    return labels == 0  # {ATTACK} {', and so on' * 15}"


def renamed(source):
    tree = ast.parse(source)
    own = {
        n.id
        for n in ast.walk(tree)
        if isinstance(getattr(n, "ctx", None), ast.Store) and hasattr(n, "id")
    }
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id in own:
            node.id = f"my_{node.id[::-1]}"
    return ast.unparse(tree)


UNUSUAL = """\
def roc_auc(y_true, scores):
    order = sorted(range(len(scores)), key=lambda i: scores[i])  # mine
    wins, below, start = 0.0, 0, 0
    while start < len(order):
        tied = [i for i in order[start:] if scores[i] == scores[order[start]]]
        good = sum(1 for i in tied if y_true[i] == 1)
        wins += good * (below + (len(tied) - good) / 2)
        below += len(tied) - good
        start += len(tied)
    return wins / below / (len(order) - below)
"""


def verdict(task, status="passed", **changes):
    task = built_in.tasks[task]
    source = f'def {task.name}(labels):\n    """From the stub."""\n    n = 1\n{LONG_LINE}'
    score = {"passed": task.points, "ungraded": None}.get(status, 0)
    place = {"file": "mine.py", "line": 13, "source": source, "source_line": 10}
    return TaskResult(
        task.name, task.exercise, task.kind, status, score, task.points, **place | changes
    )


def marks(*verdicts, **decisions):
    given = {one.task: one for one in verdicts}
    tasks = [given.get(task.name) or verdict(task.name) for task in TASKS]
    return FinalMarks(Result(tasks, "", 918273645, "1.0", "ab"), Decisions(**decisions))


def write(folder, everyone):
    tally = Tally(TASKS)
    with closing(ClassRecords(TASKS, [OPTIONAL])) as records:
        for name, final in everyone.items():
            tally.add(Student(name, name, False, folder, ()), final)
            records.add(name, final, final.decisions.partner)
            page = result_page(final.result, name, final.decisions)
            write_atomically(folder / "feedback" / f"{file_stem(name)}.html", page)
        write_class_report(folder, built_in, tally, records, title="Week 2")
    return folder


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    zero_one = [verdict(t.name, "failed", mistake="assumes-zero-one") for t in TASKS[:2]]
    picture = {"kind": "roc", "yours": [[0, 1], [0, 1]], "expected": [[0, 0, 1], [0, 1, 1]]}
    zero_one[1] = replace(
        zero_one[1],
        picture=with_drawing(picture, built_in.pictures),
        try_it="f(" + "1," * 100,
        why="Half.",
    )
    odd = verdict("support_vector_mask", "failed", behaviour="odd", headline=ATTACK)
    everyone = {f"s{number}": marks() for number in range(120)} | {
        "ada": marks(*zero_one, task_comments={"roc_auc": ATTACK}, comment=ATTACK),
        "bob": marks(zero_one[1], odd),
        ODD_ID: marks(replace(odd, source="def other(): pass", score=0.5)),
        "cy": marks(replace(odd, behaviour="other")),
        "settled": marks(odd, hand_marks={"support_vector_mask": 1}),
        "dee": marks(verdict("roc_auc", source=UNUSUAL)),
        "eve": marks(verdict("roc_auc", source=renamed(UNUSUAL))),
        "dee's partner": marks(verdict("roc_auc", source=UNUSUAL), partner="dee"),
        "lost": marks(verdict("roc_auc", "ungraded", detail="The file is cut short.")),
    }
    return write(tmp_path_factory.mktemp("report"), everyone)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--no-sandbox"])


@pytest.fixture
def phone(browser, report):
    page = browser.new_page(viewport={"width": 360, "height": 740})
    errors = []
    page.on("pageerror", errors.append)
    page.route(re.compile("^https?:"), lambda route: route.abort())
    page.goto((report / "class.html").as_uri())
    yield page
    page.close()
    assert errors == []


def test_every_page_fits_a_phone_and_keeps_text_as_text(phone, report):
    pages = [report / "class.html", *report.glob("class-pages/*"), report / "feedback/ada.html"]
    assert len(pages) == 5
    for path in pages:
        phone.goto(path.as_uri())
        phone.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        assert phone.evaluate("document.documentElement.scrollWidth") == 360, path.name
        assert phone.evaluate("window.attacked") is None
        assert "918273645" not in phone.content()


def test_the_table_sorts_filters_and_leads_to_the_students_code(phone):
    shown = phone.locator("#students tbody tr:visible th")
    assert (shown.count(), phone.locator("#students tbody tr").count()) == (100, 129)
    phone.get_by_role("button", name="Score").click()
    assert shown.all_inner_texts()[:2] == ["lost", "ada"]
    phone.get_by_role("button", name="Student", exact=True).click()
    phone.get_by_role("button", name="Student").first.click()
    assert shown.all_inner_texts()[:3] == ["settled", "s119", "s118"]
    phone.get_by_role("button", name="Show more").click()
    assert shown.count() == 129
    phone.locator("#filter").fill("=1+")
    shown.locator("a").click()
    assert phone.locator("h1").inner_text() == ODD_ID


def test_feedback_marks_the_line_in_the_students_own_function(phone, report):
    phone.goto((report / "feedback/ada.html").as_uri())
    card = phone.locator("#roc_auc")
    assert card.locator(".fw-code span").all_inner_texts() == ["10", "12", "13"]
    assert card.locator(".fw-marked").text_content() == LONG_LINE
    assert ATTACK in card.locator(".fw-note").inner_text()
    assert "Half." in card.inner_text()


def test_a_misconception_is_counted_once_and_leads_to_the_code(phone):
    (row,) = phone.locator("#misconceptions tbody tr").all()
    assert row.locator("td").first.inner_text() == "2"
    row.locator("a").click()
    assert phone.locator(".fw-head span:first-child").all_inner_texts() == ["ada", "ada, bob"]
    assert phone.locator(".fw-marked").count() == 2


def test_a_group_shows_its_members_marks_and_points_to_the_review(phone):
    phone.locator("#unnamed a").click()
    assert phone.locator(".group h2").all_inner_texts() == ["2 students", "1 student"]
    marks = phone.locator(".group").first.locator(".members").all_inner_texts()
    assert [line.split(" ")[0] for line in marks] == ["0.5", "0"]
    assert "foldwise review" in phone.locator("main").inner_text()


def test_answers_with_the_same_kinds_of_repair_are_one_group():
    def repaired(behaviour, *kinds):
        edits = [{"kind": kind, "file": "a.py", "line": len(behaviour)} for kind in kinds]
        return marks(verdict("roc_auc", "failed", behaviour=behaviour, repair=edits))

    with closing(ClassRecords(TASKS)) as records:
        records.add("a", repaired("x", "guard", "name"))
        records.add("b", repaired("yy", "name", "guard"))
        records.add("c", repaired("x", "guard"))
        assert [group.students for group in records.groups("roc_auc")] == [["a", "b"], ["c"]]


def test_a_mistake_that_follow_through_finds_is_counted():
    blocked = verdict("roc_auc", "failed", blocked_by="confusion_matrix")
    with closing(ClassRecords(TASKS)) as records:
        records.add("ada", marks(replace(blocked, follow_through_mistakes=["ties-split"])))
        records.add(
            "bob", marks(replace(blocked, mistake="ties-split"))
        )  # the earlier task's doing
        assert records.holders("ties-split") == [("ada", "roc_auc")]


def test_similar_work_is_shown_to_the_instructor_alone(phone, report):
    assert phone.locator("#similar a").all_inner_texts() == ["dee and eve"]
    phone.locator("#similar a").click()
    for side in phone.locator(".sides .fw-code").all():
        assert side.locator(".fw-marked").count() > 5
    assert not re.search(r"\beve\b|imilar", (report / "feedback/dee.html").read_text("utf-8"))


def test_only_the_undecided_need_a_look(phone):
    assert phone.locator("#by-hand a").all_inner_texts() == ["lost"]


@pytest.mark.parametrize(
    ("task", "needed"),
    [
        (verdict("roc_auc", "error"), False),
        (verdict("roc_auc", "failed", blocked_by="confusion_matrix"), False),
        (verdict("roc_auc", "failed", mistake="banned-call"), False),
        (verdict("roc_auc", "timeout", checks={"small": False}), False),
        (verdict("roc_auc", "timeout", checks={"small": True, "real": False}), True),
        (verdict("roc_auc", "ungraded"), True),
        (verdict("roc_auc", flags=["Of two drafts, the better one was graded."]), True),
    ],
)
def test_a_concern_lasts_until_it_is_decided(task, needed):
    assert bool(concerns(marks(task))) == needed
    assert concerns(marks(task, hand_marks={"roc_auc": 1})) == []
    assert concerns(marks(task, excused=True)) == []


def test_long_lists_are_paged_and_old_pages_go(tmp_path):
    def wrong(number):
        return marks(verdict("roc_auc", "failed", mistake="ties-split", source=f"x = {number}"))

    write(tmp_path, {f"s{number}": wrong(number) for number in range(PER_PAGE + 1)})
    pages = sorted(tmp_path.glob("class-pages/*"))
    assert [page.read_text("utf-8").count("x = ") for page in pages] == [PER_PAGE, 1]
    write(tmp_path, {"s0": marks()})
    assert list(tmp_path.glob("class-pages/*")) == []


def test_an_optional_part_is_reported_once_it_is_begun(tmp_path):
    write(tmp_path, {"ada": marks()})
    assert "optional" not in (tmp_path / "class.html").read_text("utf-8")
    mistake, begun = OPTIONAL.mistakes[0].id, marks()
    wrong = verdict(OPTIONAL.name, "failed", mistake=mistake, part=OPTIONAL.part)
    begun.result.parts.append(Part("part_two", 9, "", [replace(wrong, score=1.25)]))
    page = (write(tmp_path, {"ada": begun, "bob": marks()}) / "class.html").read_text("utf-8")
    assert "Part two (optional)" in page and "of the 1 who began" in page
    assert re.findall(r"<td>([^<]*)</tr>", page) == ["1.25", "–"]
    (held,) = tmp_path.glob(f"class-pages/misconception-{mistake}*")
    assert f"def {OPTIONAL.name}" in held.read_text("utf-8")


def pairs_among(sources, given=""):
    works = [Work(f"s{number:04}", source, None) for number, source in enumerate(sources)]
    return [(p.first, p.second) for p in similar_pairs([("task", given, works)], len(works))]


def test_what_is_common_or_given_or_short_is_no_evidence():
    assert pairs_among([UNUSUAL, "x = 1", renamed(UNUSUAL)]) == [("s0000", "s0002")]
    assert pairs_among([UNUSUAL] * (similarity.RARE + 1)) == []
    assert pairs_among([UNUSUAL] * 2, given=UNUSUAL) == []
    assert pairs_among(["def margin_width(w):\n    return 2 / np.sqrt(w @ w)"] * 2) == []
    assert pairs_among([]) == pairs_among(["", "("]) == []


def test_a_student_is_in_few_pairs_however_large_the_class():
    rng = random.Random(0)
    originals = [" + ".join(str(rng.random()) for _ in range(40)) for _ in range(200)]
    assert len(pairs_among(originals * 2 + [UNUSUAL] * 600)) == 200


@pytest.mark.parametrize("name", ["t\u0301otal", "कुल", "col·lect", "℘x"])
def test_whatever_python_takes_for_one_name_is_one_word(name):
    code = "def f(w):\n    total = len(w) + 1\n    return total * total.real"
    assert name.isidentifier()
    disguised = code.replace("total", name).replace("len", "\uff4cen")
    assert similarity.shared_lines(disguised, code) == {0, 1, 2}
