"""`foldwise nbgrader`: write a course for nbgrader."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from grader.cli import app
from grader.cli.options import CourseFolder


@app.command()
def nbgrader(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="nbgrader's folder.")],
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A TOML file of tasks, points and seed.")
    ] = None,
    course_folder: CourseFolder = None,
) -> None:
    """Write a ready nbgrader course with the assignment `foldwise`."""
    from grader.authoring import record
    from grader.classroom.nbgrader.course import write_course
    from grader.doors import choose_course
    from grader.report.terminal import printable

    course = choose_course(course_folder, folder)
    if (folder / "source/foldwise").is_dir() and not (folder / record.LINK_FILE).exists():
        record.require_same_course(folder, "", course.name, "Name another folder.")
    notes = write_course(course, folder, config)
    record.write_link(folder, course.name, course.folder if course.package else None)
    if find_spec("nbgrader") is None:
        notes.append("nbgrader is not installed: install Foldwise with its extra `instructor`.")
    lines = [
        *notes,
        f"The course is in {folder}. It holds the solutions, so keep it to yourself.",
        "Next, in that folder: nbgrader generate_assignment foldwise",
    ]
    typer.echo(printable("\n".join(lines)))
