"""The released form of an exercise: one file, exNN_*.py, that is found by its name."""

import importlib
from collections.abc import Sequence
from pathlib import Path

from grader.engine.faults import loading_schemes
from grader.engine.task import Exercise


def with_flat_files(listed: Sequence[Exercise], package: str, folder: Path) -> list[Exercise]:
    """The listed exercises, with those of the package's flat files placed by their numbers."""
    exercises = list(listed)
    for path in sorted(folder.glob("ex[0-9]*.py")):
        with loading_schemes(str(path)):
            module = importlib.import_module(f"{package}.{path.stem}")
        # A file may also just add tasks to the exercise of another.
        if (exercise := getattr(module, "exercise", None)) and exercise not in exercises:
            earlier = sum("ex" <= other.name < path.stem for other in exercises)
            exercises.insert(earlier, exercise)
    return exercises
