"""`foldwise release`."""

from pathlib import Path
from typing import Annotated

import typer

from grader.cli import app
from grader.cli.options import Assignment


@app.command()
def release(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    config: Annotated[
        Path | None, typer.Option(help="The tasks that count.", show_default="foldwise.toml")
    ] = None,
    assignment: Assignment = None,
) -> None:
    """Make a copy for students: it installs and runs, and holds no solutions."""
    from grader.authoring.release import write_release
    from grader.classroom.config import find, load
    from grader.doors import choose_course

    chosen = load(choose_course(), config or find(Path()), assignment)
    write_release(folder, chosen)
    print(f"Wrote a student's copy in {folder}. Configuration: {chosen.path or 'none'}.")
    print("Students run `pip install .` and `pytest exercises/` in it.")
