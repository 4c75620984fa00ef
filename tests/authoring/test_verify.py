"""`verify` passes a sound task, and fails each way of breaking one."""

from dataclasses import replace

import numpy as np
import pytest
import typer
from typer.testing import CliRunner

import grader.cli.verify
from grader.authoring import verify as verifying
from grader.authoring.model_proofs import prove_models
from grader.course.syllabus import course as built_in
from grader.engine.expect import Wrong
from grader.engine.task import Mistake
from grader.session import Session, Settings

TASK = built_in.tasks["margin_width"]


@pytest.fixture(scope="module")
def session():
    with Session(Settings(built_in, reference=False)) as session:
        yield session


@pytest.fixture
def problems(session, monkeypatch):
    def of(**changes):
        monkeypatch.setattr(session, "all_tasks", [replace(TASK, **changes)])
        findings = verifying.verify(session, [TASK.name])
        return {finding.claim: finding.problems for finding in findings if finding.problems}

    return of


def judged_by(judge):
    return [replace(check, judge=judge) for check in TASK.checks]


def test_a_sound_task_has_no_problems(problems):
    assert problems() == {}


@pytest.mark.slow
@pytest.mark.parametrize("hints", [("a", "b", " "), ("a", "b", "b")])
def test_an_empty_or_repeated_hint(problems, hints):
    assert problems(hints=hints, mistakes=[]) == {"No hint is empty or repeated": [TASK.name]}


@pytest.mark.slow
def test_a_check_that_cannot_fail(problems):
    found = problems(checks=judged_by(lambda run: None), mistakes=[])
    assert "Solutions earn full marks" not in found
    assert "return None in margin_width: passed, 2 of 2" in found["None and constants earn 0"][0]


@pytest.mark.slow
def test_a_check_that_cannot_pass(problems):
    def refuse(run):
        raise Wrong("No.")

    found = problems(checks=judged_by(refuse), mistakes=[])
    assert list(found) == ["Solutions earn full marks"]


@pytest.mark.slow
def test_a_stub_that_gives_the_answer(problems, monkeypatch):
    solved = (built_in.solutions / "ex09_margins.py").read_text(encoding="utf-8")
    monkeypatch.setattr(verifying, "pristine_stubs", lambda course: {"ex09_margins.py": solved})
    assert list(problems(mistakes=[])) == ["Stubs earn 0"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["half-width", "in-no-label"])
def test_a_mistake_that_nothing_triggers(problems, name):
    assert list(problems(mistakes=[Mistake(name, "Never.", "", lambda runs: [])]).values()) == [
        [f"margin_width: no wrong file is labelled {name} and triggers it"]
    ]


def test_a_copy_without_solutions_says_so(session, move_solutions, monkeypatch):
    stubs = verifying.pristine_stubs(built_in)
    monkeypatch.setattr(verifying, "pristine_stubs", lambda course: stubs)
    move_solutions(None)
    findings = list(verifying.verify(session, [TASK.name]))
    assert [finding.skipped for finding in findings] == [""] * 3 + [
        "this copy has no solutions"
    ] * 3
    assert not any(finding.problems for finding in findings)


def test_a_copy_without_the_corpus_says_so(session, tmp_path):
    findings = verifying.verify(session, [TASK.name], corpus=tmp_path / "absent")
    assert next(one.skipped for one in findings if one.skipped) == "this copy has no corpus"


@pytest.mark.slow
def test_the_command_fails_on_a_broken_course(monkeypatch):
    monkeypatch.setattr(TASK, "hints", ("twice", "twice"))
    group = typer.Typer()
    group.command()(grader.cli.verify.verify)
    done = CliRunner().invoke(group, ["--only", TASK.name])
    assert done.exit_code == 1
    assert "FAILED     No hint is empty or repeated." in done.output
    assert "ok         Solutions earn full marks." in done.output


def test_a_question_alone_is_verified_alone(session):
    assert [one for one in verifying.verify(session, ["q_band_width"]) if one.problems] == []


@pytest.mark.parametrize(
    ("model", "objection"),
    [
        (lambda w: 7 / np.linalg.norm(w), None),
        (lambda w: 2 / np.linalg.norm(w), "its wrong model 2 passes every check"),
        (lambda w: 5 / np.linalg.norm(w), "its wrong model 2 is named earlier"),
        (lambda w: w.no_such, "its wrong model 2 fails, but is given no name"),
    ],
)
def test_every_wrong_model_has_to_fail_and_get_its_own_name(session, monkeypatch, model, objection):
    task = replace(TASK, mistakes=[])
    task.acts_like("earlier", "Five.", "", lambda w: 5 / np.linalg.norm(w))
    task.acts_like("later", "Other.", "", lambda w: 3 / np.linalg.norm(w), model)
    monkeypatch.setattr(session, "all_tasks", [task])
    proven, objections = prove_models(session, task)
    assert objections.get("later") == objection
    assert proven.keys() == {"earlier", "later"} - objections.keys()
