"""Time `foldwise grade` and `nbgrader autograde` on one class of an imported assignment.

    python benchmarks/import_speed.py [SOURCE] [--students 100] [--nbgrader-students 100]

SOURCE is an nbgrader assignment's folder, by default the one in nbgrader's manual. Of ten students,
five solve it, two solve half, one does nothing, and two make a slip in the first answer that can
take one of the SLIPS. Foldwise is timed both with and without its search for repairs.
nbgrader runs the notebooks unconfined.
"""

import argparse
import os
import re
import shutil
import tempfile
import time
from functools import partial
from pathlib import Path

import nbgrader
import psutil
from import_marks import AUTOGRADE, STUDENTS, nbgrader_class, run

SLIPS = [(" + ", " - "), (" * ", " + "), ("** 2", "** 3"), ("+ 1", ""), (" < ", " <= ")]


def writes(number: int, slipped: list[int], cell: int, stub: str, right: str) -> str:
    """One student's answer cell, unlike any other's. `slipped` lists their cell with a slip."""
    kind = ["solved", "half", "slip", "solved", "untouched", "solved", "half", "slip"]
    kind = [*kind, "solved", "solved"][number % 10]
    if kind == "slip":
        code = re.sub(r'(?s)""".*?"""', "", right)
        slips = [slip for slip in SLIPS if slip[0] in code] * (not slipped)
        slipped += [cell] * bool(slips)
        text = code.replace(*slips[number % len(slips)], 1) if slips else right
    else:
        text = STUDENTS[kind](cell, stub, right)
    return f"# Student {number}\n{text}"


def timed(*command: object, cwd: Path) -> tuple[float, float]:
    """The wall seconds of a command, and the CPU seconds of the processes that it waited for."""
    before, start = psutil.Process().cpu_times(), time.perf_counter()
    run(*command, cwd=cwd)
    after = psutil.Process().cpu_times()
    return time.perf_counter() - start, sum(after[2:4]) - sum(before[2:4])


def main() -> None:
    example = Path(nbgrader.__file__).parent / "docs/source/user_guide/source/ps1"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", nargs="?", type=Path, default=example)
    parser.add_argument("--students", type=int, default=100)
    parser.add_argument("--nbgrader-students", type=int, help="time it on fewer")
    options = parser.parse_args()
    source, count = options.source.resolve(), options.students
    few = min(options.nbgrader_students or count, count)
    students = {f"s{number:04}": partial(writes, number, []) for number in range(count)}
    with tempfile.TemporaryDirectory() as temporary:
        work, root = Path(temporary), Path(temporary, "nbgrader")
        nbgrader_class(source, root, students)
        for number, student in enumerate(students):
            shutil.copytree(root / "submitted" / student / source.name, work / "in" / student)
            if number >= few:
                shutil.rmtree(root / "submitted" / student)
        run("foldwise", "import", source, "course", cwd=work, fine=(0, 1))
        grade = "foldwise", "grade", "in", "--course", "course", "--out"
        ours = {"Foldwise": timed(*grade, "out", cwd=work)}
        repaired = sum('"slip": true' in path.read_text() for path in work.glob("out/results/*"))
        settings = work / "course/foldwise.toml"
        settings.write_text(f'marking = "checks"\n{settings.read_text()}')
        ours["Foldwise without repairs"] = timed(*grade, "plain", cwd=work)
        theirs = timed(*AUTOGRADE, source.name, cwd=root)
    print(f"{os.cpu_count()} cores. {repaired} of the students got a repair.")
    for name, (wall, cpu) in {**ours, "nbgrader": theirs}.items():
        size = count if name in ours else few
        print(f"{name}: {size} students in {wall:.1f} s, and {cpu / size:.2f} s of CPU for each")
        if name in ours and few == count:
            print(f"  That is {theirs[0] / wall:.1f} times as fast as nbgrader.")


if __name__ == "__main__":
    main()
