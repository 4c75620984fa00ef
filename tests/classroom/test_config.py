import re
from datetime import UTC, datetime
from pathlib import Path

import pytest

from grader.classroom import config
from grader.course.syllabus import course as built_in
from grader.errors import UsageError
from grader.session import Session


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "foldwise.toml").write_bytes(text.encode(encoding))
        return config.load(built_in, config.find(tmp_path / "elsewhere", tmp_path))

    return load


def test_the_default_edition_is_bundled_whatever_is_on_the_machine(monkeypatch, tmp_path):
    monkeypatch.setenv("FOLDWISE_DATA", str(tmp_path))
    settings = config.load(built_in, config.find(tmp_path)).settings()
    assert (settings.edition, settings.points, settings.confined) == ("bundled", None, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_choices_reach_the_session(load, encoding):
    chosen = load(
        'version = 1\r\nseed =\xa07\r\ntasks = ["roc_auc", "ex05_metrics"]\r\n'
        "[points]\r\nroc_auc = 2.5\r\n[limits]\r\ncall_seconds = 9",
        encoding,
    )
    session = Session(chosen.settings(confined=False))
    assert [t.name for t in session.tasks] == ["confusion_matrix", "precision_recall_f1", "roc_auc"]
    assert session.tasks[0].points == built_in.tasks["confusion_matrix"].points
    assert (session.tasks[2].points, session.settings.seed) == (2.5, 7)
    assert session.settings.limits.call_seconds == 9
    path = chosen.path.resolve()
    assert session.settings.secrets == (str(path), str(path.with_name(".foldwise")))
    assert config.parse(built_in, chosen.table()).table() == chosen.table()


def test_points_alone_keep_every_task(load):
    assert list(load("version = 1\n[points]\nroc_auc = 0").points) == list(built_in.core)


def test_the_documented_example_loads(load):
    page = (Path(__file__).parents[2] / "docs/configuration.md").read_text(encoding="utf-8")
    assert load(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1]).points["grid_search"] == 10


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("sead = 1", "no setting 'sead'. Did you mean seed?"),
        ("seed = -1", "seed must be a whole number"),
        ("seed = true", "seed must be a whole number"),
        ('edition = "Lesson"', "Did you mean lesson?"),
        ("edition = []", "no edition"),
        ("tasks = []", "at least one name"),
        ('tasks = "roc_auc"', "at least one name"),
        ('tasks = ["ex05"]', "Did you mean ex05_metrics?"),
        ("tasks = [[1]]", "no task or exercise"),
        ("points = 10", "must be a section"),
        ("[points]\nroc_acu = 1", "Did you mean roc_auc?"),
        ("[points]\nroc_auc = nan", "points.roc_auc must be a number"),
        ('[points]\nroc_auc = "2,5"', "points.roc_auc must be a number"),
        ("[points]\nroc_auc = 0.125", "two decimals"),
        ('tasks = ["roc_curve"]\n[points]\nroc_auc = 1', "leaves it out"),
        ('tasks = ["roc_auc"]\n[points]\nroc_auc = 0', "worth no points"),
        ("[limits]\ncall_seconds = 0", "limits.call_seconds must be a number"),
        ("[limits]\nmemory = 5", "Did you mean memory_mb?"),
        ("[limits]\nseed = 5", "Move it above"),
        ("seed = 1\nseed = 2", "line 3"),
    ],
)
def test_a_mistake_is_named(load, text, reason):
    with pytest.raises(UsageError, match=r"foldwise\.toml.*" + re.escape(reason)):
        load(f"version = 1\n{text}\n")


@pytest.mark.parametrize(
    ("text", "reason"), [("seed = 1", "`version = 1`"), ("version = 3", "version 3"), ("", "empty")]
)
def test_the_version_is_required(load, text, reason):
    with pytest.raises(UsageError, match=reason):
        load(text)


TERM = """\
version = 2
seed = 5
timezone = "Europe/Berlin"
late = { percent_per_day = 5 }
[points]
roc_auc = 9
[assignments.week1]
tasks = ["ex05_metrics", "roc_auc"]
due = 2027-01-25
[assignments.week2]
tasks = ["margin_width", "hinge_losses"]
points = { margin_width = 6, hinge_losses = 4 }
due = 2027-02-01T23:59:00Z
late = { percent_per_day = 10, most = 50 }
"""


@pytest.fixture
def term(tmp_path):
    def term(assignment, text=TERM):
        (tmp_path / "foldwise.toml").write_text(text)
        return config.load(built_in, tmp_path / "foldwise.toml", assignment)

    return term


def test_an_assignment_inherits_what_it_does_not_set(term):
    first, second = term("week1"), term("week2")
    assert (first.points["roc_auc"], first.seed, first.deadline.percent_per_day) == (9, 5, 5)
    assert first.deadline.due == datetime(2027, 1, 25, 22, 59, 59, tzinfo=UTC)
    assert second.points == {"margin_width": 6, "hinge_losses": 4}
    assert (second.assignment, second.deadline.most) == ("week2", 50)
    assert term("week2", TERM.replace("02-01", "02-09")).table() == second.table()
    assert term(None, TERM.partition("[assignments.week2]")[0]).assignment == "week1"


@pytest.mark.parametrize(
    ("name", "old", "new", "reason"),
    [
        (None, "", "", "--assignment: week1, week2"),
        ("weak2", "", "", "Did you mean week2?"),
        ("week1", TERM, "version = 2", "no [assignments.week1]"),
        ("week1", "version = 2", "version = 1", "needs `version = 2`"),
        ("week1", "02-01T", "02-30T", "line 13"),
        ("week1", "2027-01-25", '"2027-02-31"', "[assignments.week1]: due: '2027-02-31'"),
        ("week1", "2027-01-25", "23:59:00", "not a date and a time"),
        ("week1", 'timezone = "Europe/Berlin"', "", "names no time zone"),
        ("week1", "Berlin", "Berlim", "timezone is 'Europe/Berlim'"),
        ("week1", "most = 50", "most = 150", "[assignments.week2]: late.most must be"),
        ("week1", "most = 50", "grace_minutes = -1", "late.grace_minutes must be"),
        ("week1", "seed = 5", "drop_lowest = 1", "belongs in a section [term]"),
        ("week1", "seed = 5", "term = { drop_lowest = 0.5 }", "must be a whole number"),
        ("week1", "seed = 5", "term = { free_days = 1 }", "Did you mean free_late_days?"),
        ("week1", "most = 50", "max = 50", "no setting of late 'max'"),
        ("week1", "due = 2027-02-01T23:59:00Z", "", "late needs a deadline"),
        ("week1", "due = 2027-01-25", "deu = 2027-01-25", "Did you mean due?"),
        ("week1", "due = 2027-01-25", 'edition = "lesson"', "Move it above"),
        ("week1", 'tasks = ["ex05_metrics", "roc_auc"]', "", "at least one name"),
        ("week1", "seed = 5", 'tasks = ["roc_auc"]', "belongs inside"),
        ("week1", "assignments.week2", 'assignments."../x"', "a name is made of"),
    ],
    ids=range(21),
)
def test_a_mistake_in_any_assignment_is_named(term, name, old, new, reason):
    with pytest.raises(UsageError, match=re.escape(reason)):
        term(name, TERM.replace(old, new))


@pytest.mark.parametrize(
    ("text", "marking"),
    [
        ("version = 1", "checks"),
        ("version = 2", "rubric"),
        ('version = 1\nmarking = "rubric"', "rubric"),
        ('version = 2\nmarking = "checks"', "checks"),
    ],
)
def test_the_rule_follows_the_version_unless_it_is_named(load, text, marking):
    chosen = load(text)
    assert chosen.settings().rule.marking == marking
    assert config.parse(built_in, chosen.table()).rule == chosen.rule


def test_credit_is_read_with_or_without_quotes(load):
    chosen = load('version = 2\n[credit]\nmargin_width.half-width = 0.9\n"roc_auc.slip" = 1')
    assert chosen.rule.credit == {"margin_width.half-width": 0.9, "roc_auc.slip": 1}
    assert config.parse(built_in, chosen.table()).rule == chosen.rule


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('version = 2\nmarking = "rubrik"', "Did you mean rubric"),
        ("version = 2\n[credit]\nmargin_width.halfwidth = 1", "Did you mean half-width"),
        ("version = 2\n[credit]\nmargin_widht.half-width = 1", "Did you mean margin_width"),
        ("version = 2\n[credit]\nmargin_width = 1", "no mistake ''"),
        ("version = 2\n[credit]\nmargin_width.half-width = 75", "from 0 to 1"),
        ("version = 1\n[credit]\nmargin_width.half-width = 1", "needs `marking"),
    ],
)
def test_a_wrong_rule_is_named(load, text, words):
    with pytest.raises(UsageError, match=words):
        load(text)


def test_points_above_the_sections_may_be_for_part_two(tmp_path):
    task = next(name for name, task in built_in.tasks.items() if task.part)
    path = tmp_path / "foldwise.toml"
    path.write_text(f'version = 2\n[points]\n{task} = 7\n[assignments.a]\ntasks = ["{task}"]')
    assert config.load(built_in, path).points == {task: 7}
