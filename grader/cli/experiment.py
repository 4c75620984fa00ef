"""`foldwise experiment`."""

from typing import Annotated

import typer

from grader.cli import app
from grader.errors import UsageError


@app.command()
def experiment(
    question: Annotated[str, typer.Argument(help="A name from answers.py, such as q_band_width.")],
    solutions: Annotated[
        bool, typer.Option("--solutions", help="Use the reference solutions, not your functions.")
    ] = False,
) -> None:
    """Run a question's experiment with your own functions."""
    from grader.course import experiments
    from grader.files import solutions_folder

    folder = solutions_folder() if solutions else None
    if solutions and folder is None:
        raise UsageError("This copy of the course has no reference solutions.")
    experiments.experiment(question, {}, folder)
