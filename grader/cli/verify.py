"""`foldwise verify`: the check of the course itself."""

from typing import Annotated

import typer

from grader.cli import app


@app.command()
def verify(
    only: Annotated[
        list[str] | None, typer.Option(metavar="TASK", help="Verify only this task (repeatable).")
    ] = None,
) -> None:
    """Check the course itself: its stubs, solutions, hints and named mistakes."""
    from grader.authoring.verify import verify as findings
    from grader.doors import choose_course
    from grader.session import Session, Settings

    course, sound = choose_course(), True
    with Session(Settings(course, course.find_edition())) as session:
        for finding in findings(session, only or None):
            if finding.skipped:
                typer.echo(f"not tried  {finding.claim}: {finding.skipped}.")
            else:
                typer.echo(f"{'FAILED' if finding.problems else 'ok':<11}{finding.claim}.")
            for problem in finding.problems:
                typer.echo(f"{'':<13}{problem}")
            sound = sound and not finding.problems
    raise typer.Exit(0 if sound else 1)
