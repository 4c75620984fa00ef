"""Find the code that a command is about."""

from pathlib import Path

from grader.errors import UsageError

STATE = ".foldwise"


def find_exercises(named: Path | None = None) -> Path:
    """`named` or the working folder, or the exercises/ in it. A named file is taken as it is."""
    if named and not named.exists():
        raise UsageError(f"{named} does not exist.")
    start = named or Path()
    if start.is_file() or any(start.glob("ex[0-9][0-9]_*.py")):
        return start
    if (start / "exercises").is_dir():
        return start / "exercises"
    if named:
        return named
    raise UsageError(
        "There is no exercises folder here. Go to your course folder, "
        "or make one with `foldwise init course`."
    )


def find_folder(named: Path | None = None) -> Path:
    """As `find_exercises`, for the commands that write into the folder."""
    folder = find_exercises(named)
    if not folder.is_dir():
        raise UsageError(f"{folder} is not a folder. Name the folder that holds the exercises.")
    return folder
