"""`foldwise grade` and `foldwise appeal`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grader.cli import app
from grader.cli.options import Assignment, CourseFolder, config_places
from grader.errors import GraderFault, UsageError

if TYPE_CHECKING:
    from grader.classroom.batch.class_run import Batch

_LISTED = 20
_KEPT = "The finished results are kept: run the same command again to go on."

Unconfined = Annotated[
    bool, typer.Option("--unconfined", help="Let student code run with your own access.")
]


@app.command()
def grade(
    submissions: Annotated[
        Path, typer.Argument(help="A class's folder or zip, or an nbgrader folder.")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the results.")],
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Submissions at once.", show_default="one a core")
    ] = None,
    config: Annotated[
        Path | None, typer.Option(help="Tasks, points and limits.", show_default="foldwise.toml")
    ] = None,
    assignment: Assignment = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Grade on this Dask cluster.")
    ] = None,
    canvas: Annotated[
        Path | None, typer.Option(metavar="EXPORT", help="Fill a copy of this Canvas gradebook.")
    ] = None,
    canvas_column: Annotated[
        str | None, typer.Option(metavar="TITLE", help="The Canvas assignment to fill.")
    ] = None,
    moodle: Annotated[
        Path | None, typer.Option(metavar="WORKSHEET", help="Fill a copy of this Moodle worksheet.")
    ] = None,
    adjustments: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A CSV table of decisions made by hand. Repeatable."),
    ] = None,
    overwrite_grades: Annotated[
        bool, typer.Option("--overwrite-grades", help="Also replace grades entered in the LMS.")
    ] = False,
    unconfined: Unconfined = False,
    course_folder: CourseFolder = None,
) -> None:
    """Grade a class: marks, feedback pages and a class report."""
    import joblib
    from rich.progress import MofNCompleteColumn, Progress

    from grader.classroom.batch.class_run import Batch, Plan
    from grader.classroom.batch.lms_uploads import Exports
    from grader.classroom.batch.same_course import require_own_results
    from grader.classroom.config import find
    from grader.classroom.roster import find_nbgrader_folder
    from grader.classroom.secret_seed import note_on_seed
    from grader.course_choice import choose_course
    from grader.nbgrader.find_class import find_class
    from grader.report.console import open_console

    if jobs and scheduler:
        raise UsageError("Give either --jobs or --scheduler: a cluster's workers set its size.")
    if canvas_column and not canvas:
        raise UsageError("--canvas-column needs --canvas.")
    if overwrite_grades and not (canvas or moodle):
        raise UsageError("--overwrite-grades needs --canvas or --moodle.")
    nbgrader_folder = find_nbgrader_folder(submissions)
    course = choose_course(course_folder, nbgrader_folder)
    require_own_results(course, out)
    found = config or find(*filter(None, [nbgrader_folder]), *config_places(course))
    chosen, roster, gradebook = find_class(course, submissions, found, assignment)
    exports = Exports(canvas, canvas_column, moodle, overwrite_grades)
    jobs = jobs or joblib.cpu_count()
    plan = Plan(
        submissions,
        roster,
        out,
        chosen,
        exports,
        jobs,
        scheduler,
        not unconfined,
        tuple(adjustments or ()),
        gradebook,
    )

    screen = open_console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    bar = Progress(*columns, console=screen, transient=True, disable=not screen.is_terminal)
    row = bar.add_task("Grading", total=None)

    def say(text: str) -> None:
        bar.stop()  # so that the line goes to stdout, and not through the bar's own console
        _say(text)
        if not bar.finished:
            bar.start()

    batch = Batch(plan, say, lambda: bar.advance(row))
    bar.update(row, total=len(batch.roster.students))
    for remark in (*chosen.rule.remarks, *note_on_seed(batch.plan.config)):
        _say(remark)
    _say(
        f"Submissions: {len(roster.students)} ({roster.layout}). Tasks: {len(batch.tally.tasks)}. "
        + f"Course: {course.title}. "
        + f"Assignment: {chosen.assignment}. " * bool(chosen.assignment)
        + f"Edition: {chosen.edition}. " * bool(chosen.edition)
        + f"Configuration: {chosen.path or 'none'}."
    )
    try:
        with bar:
            batch.run()
    except OSError as error:
        raise GraderFault(f"Grading stopped: {error}. {_KEPT}") from error
    except KeyboardInterrupt:
        _say(f"Stopped. {_KEPT}")
        raise typer.Exit(130) from None
    _summarise(batch)
    if faults := sum(one.our_fault for one in batch.tally.summaries):
        raise GraderFault(f"The grader itself failed on {faults}. Run this again to retry them.")


def _summarise(batch: "Batch") -> None:
    """Print who is blank, flagged or excused, whose marks moved, and where the results are."""
    from grader.classroom.overview.concerns import TO_MARK
    from grader.report.html import points

    summaries, out = batch.tally.summaries, batch.plan.out
    unscored = [one for one in summaries if one.status == "ungraded"]
    waiting = [one.student.id for one in unscored if one.only_waits]
    blank = [f"{one.student.id}: {one.concerns[0]}" for one in unscored if not one.only_waits]
    flagged = [
        f"{one.student.id}: {others[0]}" + f" And {len(others) - 1} more." * (len(others) > 1)
        for one in summaries
        if (one.status != "ungraded" or one.only_waits)
        and (others := [concern for concern in one.concerns if not concern.startswith(TO_MARK)])
    ]
    excused = [one.student.id for one in summaries if one.status == "excused"]
    moved: dict[str, list[str]] = {}
    for student, column, before, after in batch.changes:
        moved.setdefault(student, []).append(f"{column} {points(before)} -> {points(after)}")
    lists = [
        ("Could not be graded, and left blank", blank, "class.html"),
        (
            f"Blank until you mark their written answers, with `foldwise review {out}`",
            waiting,
            "grades.csv",
        ),
        ("Graded, and flagged for a look", flagged, "class.html"),
        ("Excused", excused, "grades.csv"),
        (
            "Marks that moved",
            [f"{s}: {', '.join(m[:4])}" + ", ..." * (len(m) > 4) for s, m in moved.items()],
            "changes.csv",
        ),
    ]
    for title, lines, whole in lists:
        if lines:
            _say(f"{title} ({len(lines)}):")
            for line in lines[:_LISTED]:
                _say(f"  {line}")
            if len(lines) > _LISTED:
                _say(f"  The rest are in {out / whole}.")
    _say(
        f"Graded {len(summaries) - len(blank) - len(excused)} of {len(summaries)} "
        f"({batch.reused} unchanged). "
        f"The marks are in {out / 'grades.csv'}, and the report is {out / 'class.html'}."
    )
    if blank or flagged:
        _say(f"Decide those that are blank or flagged with `foldwise review {out}`.")


@app.command()
def appeal(
    result: Annotated[Path, typer.Argument(help="The student's file in results/.")],
    submission: Annotated[Path, typer.Argument(help="Their submission, or the whole class.")],
    unconfined: Unconfined = False,
    course_folder: CourseFolder = None,
) -> None:
    """Reproduce a recorded grade, with the settings that gave it. Exit status 1 if it differs."""
    from grader.classroom.batch.appeal import marked_by_another_rubric, reproduce
    from grader.classroom.batch.same_course import require_own_result
    from grader.course_choice import choose_course
    from grader.nbgrader.find_class import graded_readings
    from grader.report.html import points
    from grader.report.terminal import task_text

    course = choose_course(course_folder)
    course.require_unsealed("hear an appeal")
    require_own_result(course, result)
    in_nbgrader = partial(graded_readings, course, submission)
    recorded, fresh, unlike = reproduce(course, result, submission, not unconfined, in_nbgrader)
    for task in fresh.result.tasks:
        if task.status not in ("passed", "todo"):
            print(task_text(task), end="\n\n")
    if unlike:
        _say(f"This is not the installation that graded: its {'; '.join(unlike)}.")
    before, after = ({t.task: t.score for t in one.result.tasks} for one in (recorded, fresh))
    for name in before | after:
        if before.get(name) != after.get(name):
            _say(f"{name}: recorded {points(before.get(name))}, now {points(after.get(name))}.")
    if moved := marked_by_another_rubric(recorded.result, fresh.result):
        _say(
            f"{', '.join(moved)}: the same checks pass, but today's rubric gives another mark than "
            "the one that recorded it. The recorded mark stands until you grade the class again."
        )
    for remark in fresh.remarks():
        _say(remark)
    verdict = "Every mark is as recorded" if before == after else "The marks differ"
    _say(f"{verdict}: {points(fresh.score)} / {points(fresh.result.max_score)}.")
    raise typer.Exit(3 if fresh.result.score is None and before != after else int(before != after))


def _say(text: str) -> None:
    """Print a line without control characters, which students' text may hold."""
    print("".join(c if c.isprintable() else " " for c in text), flush=True)
