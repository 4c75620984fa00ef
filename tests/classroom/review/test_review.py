"""`foldwise review` on a graded class: in a browser, and through its requests."""

import http.client
import os
import shutil
import subprocess
import sys
import threading
import zipfile
from contextlib import chdir, contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup
from machine import CHROMIUM, needs_chromium
from review_bench import (
    ABSENT,
    ATTACK,
    CORRUPT,
    GROUP,
    LATE,
    RUDE,
    SILENT,
    STUDENTS,
    read_csv,
    write_course,
    write_download,
)

import grader.cli
from grader.classroom.review.class_marks import handle
from grader.classroom.review.open_review import Review
from grader.classroom.review.server import make_app, serving
from grader.classroom.review.work_left import Share, work_left
from grader.cli.review import find_setup

GRADE = (
    "grade submissions.zip --out out --assignment week1 --moodle sheet.csv --course ../course "
    "--unconfined --jobs 1"
)
HEADER = "student,action,task,value,comment\n"
TABLE = Path("out/adjustments.csv")


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    def run(command):
        with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit, match="0"):
            patch.setattr(sys, "argv", ["foldwise", *command.split()])
            grader.cli.main()

    root = tmp_path_factory.mktemp("review")
    write_course(run, root / "course")
    write_download(root / "graded")
    with chdir(root / "graded"):
        run(GRADE)
    return root / "graded"


@pytest.fixture(autouse=True)
def own_copy(graded, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(graded, graded.with_name(tmp_path.name)))


def open_review(*tables, share=None):
    setup = partial(find_setup, Path("out"), None, None)
    return Review(Path("out"), setup, list(map(Path, tables)), share)


class Tab:
    """Fills in a page's forms as they were when it was loaded."""

    def __init__(self, review):
        self.review, self.client = review, make_app(review, "t").test_client()

    def open(self, address):
        self.page = BeautifulSoup(self.client.get(f"/t/{address}").text, "html.parser")
        return self

    def answer(self, student, task="why_median"):
        return self.open(f"task/{task}/{handle(str(student))}")

    def student(self, student):
        return self.open(f"student/{handle(str(student))}")

    def group(self, task="median"):
        items = work_left(self.review.marks(), Share([task]))
        return self.open(f"group/{task}/{next(i.key for i in items if i.kind == 'group')}")

    def send(self, form="#marking", status=200, **typed):
        form, fields = self.page.select_one(form), {}
        for one in form.select("input, textarea"):
            if one.get("type") != "checkbox" or one.has_attr("checked"):
                fields.setdefault(one["name"], []).append(one.get("value", one.text))
        response = self.client.post(form["action"], data=fields | typed)
        assert response.status_code == status, response.text
        return response.json

    def set(self, setting, **typed):
        return self.send(f"form[action$='/{setting}']", **typed)

    def undo(self, status=200):
        return self.open("").send("#saved", status)


@pytest.fixture
def tab():
    return Tab(open_review())


def grades(review=None, column="score"):
    if review:
        review.follower.catch_up()
        assert not review.follower.problem
    return {int(row["student"]): row[column] for row in read_csv("out/grades.csv")}


def uploaded(path="out/moodle.csv"):
    return {int(row["Identifier"].split()[1]): row["Grade"] for row in read_csv(path)}


def contents():
    paths = [*Path("out").glob("*.csv"), *Path("out").glob("*.zip"), *Path("out").glob("[fr]*/*")]
    return {path: path.read_bytes() for path in paths if path.name != "changes.csv"}


@contextmanager
def started():
    command = [sys.executable, "-m", "grader", "review", "out", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, next(line.strip() for line in process.stdout if line.startswith("http"))
        finally:
            process.kill()


@needs_chromium
def test_from_a_download_to_an_upload_with_a_kill_in_the_middle():
    from playwright.sync_api import sync_playwright

    def press(*keys):
        """Presses the keys, of which the last leads to another page."""
        for key in keys[:-1]:
            page.keyboard.press(key) if len(key) == 1 or key == "Tab" else page.keyboard.type(key)
        with page.expect_navigation():
            page.keyboard.press(keys[-1])
        assert page.evaluate("window.attacked") is None

    def click(name, within=None):
        with page.expect_navigation():
            (within or page).get_by_role("button", name=name, exact=True).click()

    def left():
        return int(page.locator("#left").inner_text())

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--no-sandbox"])
        page, errors = browser.new_page(), []
        page.on("pageerror", errors.append)
        with started() as (process, address):
            page.goto(address)
            assert left() == 1 + 8 + 2  # a corrupt file, the essays, and two groups
            press("Enter")
            click("Give 0")
            press("n", "1", "Tab", "Says nothing of outliers", "Enter")  # 101
            press("m", "2", "Enter")  # 102
            press("1", "ArrowRight")  # 103: moving on saves it
            press("m", "0", "Enter")
            press("u")
            assert "104" in page.locator("h1").inner_text() and left() == 7
            process.kill()

        with started() as (process, address):
            page.goto(address)
            assert left() == 7
            press("Enter")
            while page.locator(".writing").count() and not page.locator(".members").count():
                essay = page.locator(".writing").inner_text()
                assert (essay == ATTACK) == (str(RUDE) in page.locator("h1").inner_text())
                press(*(["m", "2"] if "outlier" in essay else ["1"]), "Enter")
            assert "a group of 20" in page.locator("h1").inner_text()
            page.get_by_role("button", name="Edit: Says nothing").click()
            page.get_by_label("Takes off", exact=True).fill("1.5")
            click("Change it for everyone")
            press("m", "0", "Enter")
            assert ATTACK in page.locator(".work").inner_text()
            press("a")
            assert page.locator("h1").inner_text() == "Nothing is left to decide"

            page.get_by_role("link", name="Students", exact=True).click()
            page.get_by_role("searchbox").fill("O-E")
            page.locator("#findable a:visible").click()
            feedback = page.frame_locator("iframe").locator("main")
            assert "2 days late" in feedback.inner_text()
            page.get_by_label("New deadline").fill("2027-01-26T12:00")
            click("Set", page.get_by_role("form", name="Extension"))
            assert "1 day late" in feedback.inner_text()

            page.get_by_role("link", name="Finish").click()
            with page.expect_download() as download:
                page.get_by_role("link", name="moodle.csv").click()
            expected = {s: 8 + (0.5 if s % 2 else 2) - 4 * (s in GROUP) for s in STUDENTS}
            expected |= {CORRUPT: 0, LATE: 9, **dict.fromkeys(SILENT, 8)}
            del expected[ABSENT]
            assert uploaded(download.value.path()) == {s: f"{g:.2f}" for s, g in expected.items()}
            page.goto(f"{address}files/class.html")
            page.get_by_role("searchbox").fill("o-e")
            assert page.locator("#students tbody tr:visible").count() == 1
            process.terminate()
            assert "have every decision" in process.stdout.read() or os.name == "nt"
    assert errors == []
    with zipfile.ZipFile("out/moodle-feedback.zip") as archive:
        (own,) = (name for name in archive.namelist() if "_103_" in name)
        assert "Says nothing of outliers (-1.5)" in archive.read(own).decode()


def test_only_this_machine_with_the_token_and_from_our_pages(tab):
    with serving(tab.review) as (server, address):
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        place = urlsplit(address)
        assert server.socket.getsockname() == ("127.0.0.1", place.port)

        def status(path, method="GET", **headers):
            connection = http.client.HTTPConnection("127.0.0.1", place.port, timeout=60)
            headers = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request(method, path, headers=headers)
            return connection.getresponse().status

        root, own = place.path, f"http://{place.netloc}"
        assert status(root) == status(f"{root}names", "POST", Origin=own) == 200
        assert {status(path) for path in ("/", "/x/", f"{root[:-2]}/", "/files/grades.csv")} == {
            403
        }
        assert status(root, Host="school.example") == 403
        for origin in ("http://school.example", "null", "http://127.0.0.1:1"):
            assert status(f"{root}names", "POST", Origin=origin) == 403
        for site in ("cross-site", "same-site"):
            assert status(root, Sec_Fetch_Site=site) == 403
        for name in ("results/101.json", ".foldwise/run.json", "feedback/../../foldwise.toml"):
            assert status(f"{root}files/{name}") == 404
        assert status(f"{root}files/grades.csv") == 200
        server.shutdown()


def test_the_files_are_those_of_a_regrade_and_need_no_download(tab, foldwise):
    for name in ("submissions.zip", "sheet.csv"):
        Path(name).rename(f"kept-{name}")
    tab.answer(110).send(mark="1,5", comment="=Très\r\nbien")
    tab.student(111).set("excuse", comment="Was ill")
    tab.student(ABSENT).set("partner", value="s10")
    tab.student(LATE).set("due", value="2027-01-27T10:00")
    tab.group().send(do="accept")
    assert grades(tab.review)[ABSENT] == "9.5" and uploaded()[ABSENT] == "9.50"
    reviewed = contents()
    for name in ("submissions.zip", "sheet.csv"):
        Path(f"kept-{name}").rename(name)
    assert "(29 unchanged)" in foldwise(GRADE)
    assert contents() == reviewed
    assert "=Très\nbien" in Path("out/feedback/110.html").read_text("utf-8")
    assert "by hand" not in Path("out/results/101.json").read_text("utf-8").split('"decisions"')[1]

    Path("other.csv").write_text(HEADER)  # naming a table does not drop the review's
    foldwise(f"{GRADE} --adjustments other.csv")
    assert contents() == reviewed
    for _ in range(5):  # the review that was open all along
        tab.undo()
    assert ABSENT not in grades(tab.review) and not Path("out/feedback/130.html").exists()
    assert [(row["action"], row["comment"]) for row in read_csv(TABLE)] == [("note", "Was ill")]


def test_a_group_says_before_it_lowers_and_keeps_single_comments(tab):
    tab.answer(101, "median").send(mark="3", comment="A good start")
    members = tab.group().page.select(".member")
    assert [member.b.text for member in members] == ["3", "0", "0", "0"]
    everyone = [member.input["value"] for member in members]
    before = TABLE.read_bytes()
    asked = tab.send(status=409, answer=everyone, mark="1")
    assert asked == {"lowers": "This lowers 1 mark: s01 (101) from 3 to 1."}
    assert TABLE.read_bytes() == before
    tab.send(answer=everyone, mark="1", lower="skip")
    assert [grades(tab.review, "median")[one] for one in GROUP] == ["3", "1", "1", "1"]
    tab.undo()
    assert TABLE.read_bytes() == before
    tab.group().send(answer=everyone, mark="1", comment="No median", lower="yes")
    comments = tab.review.marks().finals["101"].decisions.task_comments
    assert comments == {"median": "A good start\nNo median"}


def test_a_change_in_the_file_or_in_another_tab_is_not_overwritten(tab):
    other = Tab(tab.review).answer(110)
    tab.answer(110).send(mark="1")
    assert other.send(status=409, mark="2")["stale"]
    tab.answer(111), other.answer(112)
    with TABLE.open("a") as table:
        table.write("111,mark,why_median,0.5,By hand,week1\n")
    tab.send(status=409, mark="2")
    other.send(mark="2")
    TABLE.write_text(TABLE.read_text().replace("112,mark,why_median,2", "112,mark,why_median,0"))
    assert "has been changed since" in tab.undo(409)["error"]
    tab.undo()
    assert [grades(tab.review, "why_median")[s] for s in (110, 111, 112)] == ["", "0.5", "0"]

    TABLE.write_text(TABLE.read_text() + "999,excuse\n")
    assert "row 4: no student '999'" in tab.open("").page.main.text


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"mark": "2.5"}, "from 0 to 2"),
        ({"mark": "nan"}, "from 0 to 2"),
        ({}, "Type a mark"),
        ({"do": "accept"}, "no automatic mark"),
        ({"new_cost": "1"}, "no words"),
        ({"mark": "1", "comment": "x" * 10_001}, "10,000 characters"),
    ],
)
def test_a_wrong_entry_saves_nothing(tab, typed, reason):
    assert reason in tab.answer(110).send(status=422, **typed)["error"]
    assert not TABLE.exists()


def test_assistants_share_the_work_and_a_conflict_is_named(foldwise):
    whole = work_left(open_review().marks(), Share())
    for shares in ([Share((), 1, 2), Share((), 2, 2)], [Share(["median"]), Share(["why_median"])]):
        parts = [item for share in shares for item in work_left(open_review().marks(), share)]
        assert sorted((i.task, s) for i in parts for s in i.students) == sorted(
            (i.task, s) for i in whole for s in i.students
        )
    Tab(open_review("a.csv")).answer(110).send(new_words="Vague", new_cost="1")
    Path("b.csv").write_text(HEADER + "110,mark,why_median,2,\n111,use,why_median,#vague,\n")
    tab = Tab(open_review("mine.csv", "b.csv"))
    assert "b.csv, row 2" in tab.open("").page.main.text and "a.csv, row 3" in tab.page.main.text
    assert "contradicts" in foldwise(GRADE, status=2)
    keep = tab.page.find("button", string="Keep the one in a.csv")["value"]
    tab.send("form[action$=conflict]", keep=keep)
    tab.answer(111).send("dialog[id^=reusable] form", cost="0.25")
    assert [grades(tab.review)[student] for student in (110, 111)] == ["9.75", "9.75"]


def test_a_partner_follows_the_author_and_gets_their_own_work_back(tab):
    tab.student(101).set("partner", value="110")
    assert "circle" in tab.student(110).set("partner", value="101", status=422)["error"]
    tab.answer(101).send(mark="2")
    assert [row["student"] for row in read_csv(TABLE)] == ["101", "110"]
    assert grades(tab.review)[101] == "10"
    later = Tab(open_review())
    later.student(101).set("partner", do="remove")
    assert grades(later.review, "median")[101] == "0"


def test_an_upload_keeps_a_row_that_an_earlier_one_may_have_changed(tab, foldwise):
    tab.answer(110).send(mark="2")
    grades(tab.review)
    sheet = Path("sheet.csv")
    sheet.write_text(sheet.read_text("utf-8").replace("s10,,", "s10,10.00,"), "utf-8")
    foldwise(GRADE)
    tab.answer(110).send(mark="1")
    assert grades(tab.review)[110] == "9"  # which may be uploaded
    tab.undo()
    for student in (111, 112):
        tab.answer(student).send(mark="2")
        assert grades(tab.review) and uploaded()[110] == "10.00"
    foldwise(GRADE)
    assert grades(open_review()) and uploaded()[110] == "10.00"


def test_the_feedback_that_is_shown_is_the_students_own_with_free_days():
    with Path("foldwise.toml").open("a") as config:
        config.write("due = 2027-02-01T23:59:00\n[term]\nfree_late_days = 1\n")
    tab = Tab(open_review())
    tab.answer(LATE).send(mark="2")
    assert grades(tab.review)[LATE] == "9"
    shown = tab.client.get(f"/t/student/{handle(str(LATE))}/feedback").text
    assert shown == Path(f"out/feedback/{LATE}.html").read_text("utf-8")


def test_hidden_names_are_in_no_page_that_marks(tab):
    tab.open("").send("header form", do="hide")
    pages = [str(tab.open(a).page) for a in ("", "task/median", "students")]
    pages += [str(tab.answer(101).page), str(tab.group().page), str(tab.student(101).page)]
    pages.append(str(tab.open(f"student/{handle('101')}/feedback").page))
    assert not any("s01" in page or ">101" in page or "(101)" in page for page in pages)


def test_a_folder_that_cannot_be_reviewed_says_what_to_run(foldwise):
    config = Path("foldwise.toml").read_text()
    Path("foldwise.toml").write_text(config.replace("median = 4", "median = 5"))
    command = foldwise("review out", status=2).partition("Run this first: foldwise ")[2]
    assert command.startswith("grade submissions.zip --out out --assignment week1 --config")
    Path("foldwise.toml").write_text(config)
    assert "(28 unchanged)" in foldwise(command)
    assert "such as 2/3" in foldwise("review out --part 3/2", status=2)
    assert "Did you mean median?" in foldwise("review out --task medain", status=2)
    assert "where the results go" in foldwise("review out --adjustments out/grades.csv", status=2)
    Path("out/.foldwise/run.json").unlink()  # as commit eaa4fca leaves it
    printed = foldwise("review out", status=2)
    assert "foldwise grade SUBMISSIONS --out" in printed and "week1 --moodle SHEET" in printed
    assert "holds no results" in foldwise("review nowhere", status=2)
