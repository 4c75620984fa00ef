"""`foldwise experiment`."""

from typing import Annotated

import typer

from grader.cli import app


@app.command()
def experiment(
    question: Annotated[str, typer.Argument(help="A name from answers.py, such as q_band_width.")],
    solutions: Annotated[
        bool, typer.Option("--solutions", help="Use the reference solutions, not your functions.")
    ] = False,
) -> None:
    """Run a question's experiment with your own functions."""
    from grader.doors import choose_course
    from grader.study.checking import require_solutions
    from grader.study.own_functions import run_experiment

    course = choose_course()
    if solutions:
        require_solutions(course)
    print(run_experiment(course, question, {}, course.solutions if solutions else None))
