"""Gradescope: the autograder zip, and the run inside its container."""

import io
import json
import os
import sys
import time
import traceback
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.authoring.release import project_files
from grader.classroom import config
from grader.doors import choose_course
from grader.engine.result import Result, TaskResult
from grader.errors import GraderFault, UsageError
from grader.files import write_atomically
from grader.intake import Refused
from grader.sandbox.launcher import why_unconfined
from grader.session import Session, library_versions, read_folder

VERSION = 1
DEFAULT_MINUTES = 10  # after which Gradescope stops an autograder
_SHARE_OF_TIME = 0.9  # the rest is for starting, and for writing the results
_CHOICES = "choices.json"

# Both scripts find the autograder's root from their own place, so they can be tried anywhere.
_SETUP = """\
#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")/.."
export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install -y libseccomp2 python3-venv
# Ubuntu 22.04's Python 3.10 is too old. uv finds or fetches the one that the instructor uses.
python3 -m venv bootstrap
bootstrap/bin/python -m pip install uv
bootstrap/bin/uv venv --python {python} venv
bootstrap/bin/uv pip install --python venv/bin/python --compile-bytecode ./source/foldwise
# Work that every submission shares is done once, here.
FOLDWISE_CACHE="$PWD/cache" venv/bin/python -I -m grader.classroom.gradescope "$PWD" prepare
"""
_RUN = """\
#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
[ -d source ] || cd ..
FOLDWISE_CACHE="$PWD/cache" exec venv/bin/python -I -m grader.classroom.gradescope "$PWD"
"""


def write_autograder(
    out: Path, chosen: config.Config, allow_unconfined: bool, minutes: float = DEFAULT_MINUTES
) -> float:
    """Write the zip, and return the points that it marks out of."""
    if out.suffix.lower() != ".zip" or os.path.lexists(out):
        problem = "is already there" if os.path.lexists(out) else "does not end in .zip"
        raise UsageError(f"{out} {problem}. Name a new .zip file.")
    choices = {"version": VERSION, "config": chosen.table(), "unconfined": allow_unconfined}
    choices["minutes"] = minutes
    # Cases are drawn by these libraries, so the same marks need the same versions.
    project = project_files(chosen.course, pins=library_versions())
    contents = {f"foldwise/{name}": content for name, content in project.items()}
    contents[_CHOICES] = json.dumps(choices, indent=1).encode()
    if editions := chosen.course.editions:
        contents |= {f"data/{name}": file for name, file in editions.files(chosen.edition).items()}
    setup = _SETUP.format(python="{}.{}".format(*sys.version_info))
    scripts = {"setup.sh": setup.encode(), "run_autograder": _RUN.encode()}
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        for name, content in (scripts | contents).items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, or the mode is ignored
            entry.external_attr = (0o100755 if name in scripts else 0o100644) << 16
            packed.writestr(entry, content, zipfile.ZIP_DEFLATED)
    try:
        write_atomically(out, archive.getvalue())
    except OSError as error:
        raise UsageError(f"Cannot write {out}: {error}.") from error
    with Session(chosen.settings(confined=False)) as session:
        return session.refusal("").max_score


def results(result: Result) -> dict[str, Any]:
    """Gradescope's results.json. Every format is "text", as messages quote the student."""
    lines = list(result.notes)
    if result.refusal:
        lines.insert(0, result.refusal)
    else:
        lines[:0] = dict.fromkeys(task.detail for task in result.tasks if task.grader_fault)
    tests = [] if result.refusal else [_test(n, t) for n, t in enumerate(result.tasks, start=1)]
    report = _report(lines, tests, graded=result.score is not None)
    if result.score is not None:
        report["score"] = result.score  # as in grades.csv: the bonus is apart
        if result.bonus:
            report["output"] += f"\nBonus, which is not part of the score: {result.bonus:g}."
    # Not the seed: students can download what is in this file.
    keys = ("course_version", "edition", "digest")
    return report | {"extra_data": {key: getattr(result, key) for key in keys}}


def _report(lines: list[str], tests: list[dict[str, Any]], graded: bool) -> dict[str, Any]:
    """The format has no blank grade, so what was not graded has no score and says so first."""
    if not graded:
        warning = (
            "COULD NOT BE GRADED. Any score shown here is not your mark. "
            "Mend what is named below and submit again, or tell your instructor."
        )
        lines = [warning, *lines]
        failure = {"name": "Could not be graded", "number": "0", "status": "failed"}
        tests = [{**failure, "output": "\n".join(lines), "output_format": "text"}, *tests]
    return {
        "output": "\n".join(lines),
        **dict.fromkeys(["output_format", "test_output_format", "test_name_format"], "text"),
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": tests,
    }


def _test(number: int, task: TaskResult) -> dict[str, Any]:
    marks = {} if task.score is None else {"score": task.score, "max_score": task.max_score}
    bonus = task.kind == "bonus"
    return {
        "name": task.task + " (bonus)" * bonus,
        "number": str(number),
        **marks,
        "status": "passed" if task.status == "passed" else "failed",
        "output": task.message,
        "output_format": "text",
        "visibility": "visible",
    }


def run(root: Path) -> int:
    """Grade root/submission into root/results. Returns the exit status."""
    status, path = 0, root / "results" / "results.json"
    # This stands if Gradescope ends the run before it is over.
    stopped = "The grader was stopped before it finished: it may have run out of time or memory."
    write_atomically(path, json.dumps(_report([stopped], [], graded=False)))
    try:
        report = results(_grade(root))
    except Exception as fault:
        traceback.print_exc()
        reason = str(fault) if isinstance(fault, GraderFault | UsageError) else "The grader failed."
        report, status = _report([reason, "This is not your fault."], [], graded=False), 3
    write_atomically(path, json.dumps(report, indent=1))
    return status


def prepare(root: Path) -> None:
    chosen, allow_unconfined, _ = _choices(root)
    if obstacle := why_unconfined():
        outcome = "run unconfined" if allow_unconfined else "not be graded"
        print(f"WARNING: on a machine like this one, student code will {outcome}: {obstacle}.")
    with Session(chosen.settings(confined=False)) as session:
        for task in session.all_tasks:
            for check in task.checks:
                session.casebook.cases(task, check)


def _grade(root: Path) -> Result:
    began = time.monotonic()
    chosen, allow_unconfined, minutes = _choices(root)

    def keep_to_deadline() -> None:
        if time.monotonic() - began > _SHARE_OF_TIME * 60 * minutes:
            raise GraderFault(
                f"The autograder's {minutes:g} minutes ran out before this task was done. "
                "Mend any task that is too slow, and submit again."
            )

    if (obstacle := why_unconfined()) and not allow_unconfined:
        raise GraderFault(
            f"Student code cannot be confined here ({obstacle}). "
            "The instructor can make the autograder again with --allow-unconfined."
        )
    if obstacle:
        print(f"Student code runs unconfined: {obstacle}")  # only the instructor sees this
    secrets = [root / "source", root / "submission", root / "results"]
    with Session(replace(chosen.settings(not obstacle, secrets), reference=False)) as session:
        session.launcher.check_in = keep_to_deadline
        try:
            return session.grade(read_folder(chosen.course, root / "submission"))
        except Refused as reason:
            return session.refusal(str(reason))


def _choices(root: Path) -> tuple[config.Config, bool, float]:
    stored = json.loads((root / "source" / _CHOICES).read_text("utf-8"))
    if stored.get("version") != VERSION:
        raise GraderFault("This autograder was made by another version of Foldwise.")
    chosen = config.parse(choose_course(near=root / "source" / "foldwise"), stored["config"])
    data = root / "source" / "data"
    os.environ["FOLDWISE_DATA"] = str(data) if data.is_dir() else ""
    return chosen, bool(stored["unconfined"]), stored.get("minutes", DEFAULT_MINUTES)


if __name__ == "__main__":
    sys.exit((prepare if sys.argv[2:] == ["prepare"] else run)(Path(sys.argv[1])))
