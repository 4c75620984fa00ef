"""`foldwise nbgrader`: write a course for nbgrader."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from grader.cli import app


@app.command()
def nbgrader(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The course's folder.")],
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A TOML file of tasks, points and seed.")
    ] = None,
) -> None:
    """Write a ready nbgrader course with the assignment `foldwise`."""
    from grader.classroom.nbgrader.course import write_course
    from grader.doors import choose_course
    from grader.report.terminal import printable

    notes = write_course(choose_course(), folder, config)
    if find_spec("nbgrader") is None:
        notes.append("nbgrader is not installed: install Foldwise with its extra `instructor`.")
    lines = [
        *notes,
        f"The course is in {folder}. It holds the solutions, so keep it to yourself.",
        "Next, in that folder: nbgrader generate_assignment foldwise",
    ]
    typer.echo(printable("\n".join(lines)))
