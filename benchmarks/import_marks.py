"""Compare Foldwise's marks for an imported assignment with those of the tool that it is for.

    python benchmarks/import_marks.py SOURCE WORK

SOURCE is an nbgrader assignment's folder or an Otter master notebook, and WORK is a new folder.
The real tool hands the assignment out, and then marks a solved, an untouched and a half-solved
copy. It runs the notebooks unconfined, so read them first. OTTER names Otter's command.
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import nbformat

Marks = dict[str, dict[str, float | None]]  # by student, and by the question's own name
# What a student writes in a notebook's nth answer cell, given its stub and its solution.
Student = Callable[[int, str, str], str]
STUDENTS: dict[str, Student] = {
    "solved": lambda n, stub, right: right,
    "untouched": lambda n, stub, right: stub,
    "half": lambda n, stub, right: stub if n % 2 else right,
}
# A notebook may name a kernel that only its own course has.
AUTOGRADE = "nbgrader", "autograde", "--Execute.kernel_name=python3"


def run(*command: object, cwd: Path, fine: tuple[int, ...] = (0,)) -> str:
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    if done.returncode not in fine:
        sys.exit(f"{command} failed:\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
    return done.stdout


def hand_in(released: Path, solved: Path, target: Path, student: Student) -> None:
    """Write the released notebook with the solutions that this student has found."""
    notebook, solution = nbformat.read(released, 4), nbformat.read(solved, 4)
    theirs, ours = (
        [cell for cell in one.cells if cell.cell_type == "code"] for one in (notebook, solution)
    )
    pairs = zip(theirs[len(theirs) - len(ours) :], ours, strict=True)
    answers = [
        (cell, right)
        for cell, right in pairs
        if cell.metadata.get("nbgrader", {}).get("solution")
        or "otter_assign_solution_cell" in right.metadata.get("tags", [])
    ]
    for number, (cell, right) in enumerate(answers):
        cell.source = student(number, cell.source, right.source)
    target.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, target)


def nbgrader_class(source: Path, root: Path, students: dict[str, Student]) -> None:
    """Make an nbgrader folder in which these students have handed in the assignment."""
    name = source.name
    shutil.copytree(source, root / "source" / name)
    notebooks = sorted((root / "source" / name).glob("*.ipynb"))
    run("nbgrader", "update", *notebooks, cwd=root)
    run("nbgrader", "generate_assignment", name, cwd=root)
    for student, writes in students.items():
        folder = shutil.copytree(root / "release" / name, root / "submitted" / student / name)
        for path in notebooks:
            hand_in(folder / path.name, path, folder / path.name, writes)


def by_nbgrader(source: Path, work: Path) -> Marks:
    from nbgrader.api import Gradebook

    root, name = work / "nbgrader", source.name
    nbgrader_class(source, root, STUDENTS)
    for student in STUDENTS:
        shutil.copytree(root / "submitted" / student / name, work / "in" / student)
    run(*AUTOGRADE, name, cwd=root)
    with Gradebook(f"sqlite:///{root}/gradebook.db") as gradebook:
        return {
            entry.student.id: {
                f"{notebook.name}/{grade.name}": grade.auto_score
                for notebook in entry.notebooks
                for grade in notebook.grades
            }
            for entry in gradebook.assignment_submissions(name)
        }


def by_otter(master: Path, work: Path) -> Marks:
    otter, made, marks = os.environ.get("OTTER", "otter"), work / "otter", {}
    run(otter, "assign", "--no-pdfs", "--no-run-tests", master, made, cwd=work)
    (autograder,) = made.glob("autograder/*.zip")
    for student, writes in STUDENTS.items():
        path = work / "in" / student / master.name
        hand_in(made / "student" / master.name, made / "autograder" / master.name, path, writes)
        run(otter, "run", "-a", autograder, "-o", made, path, cwd=work)
        tests = json.loads((made / "results.json").read_text())["tests"]
        marks[student] = {f"{master.stem}/{t['name']}": t["score"] for t in tests if "score" in t}
    return marks


def by_foldwise(source: Path, work: Path) -> Marks:
    from grader.engine.course_loading import load_course

    print(run("foldwise", "import", source, "course", cwd=work, fine=(0, 1)))
    run("foldwise", "grade", "in", "--out", "out", "--course", "course", cwd=work, fine=(0, 1, 3))
    labels = {
        name: f"{Path(notebook.file).stem}/{question.label}"
        for name, (notebook, question) in load_course(work / "course").questions.items()
    }
    results = {one: json.loads((work / f"out/results/{one}.json").read_text()) for one in STUDENTS}
    return {
        student: {labels[task["task"]]: task["score"] for task in result["tasks"]}
        for student, result in results.items()
    }


def main() -> None:
    source, work = (Path(name).resolve() for name in sys.argv[1:])
    work.mkdir(parents=True)
    theirs = (by_nbgrader if source.is_dir() else by_otter)(source, work)
    (work / "theirs.json").write_text(json.dumps(theirs))
    ours = by_foldwise(source, work)
    for student in STUDENTS:
        totals = (sum(filter(None, marks[student].values())) for marks in (theirs, ours))
        print("{}: {:g} by its tool, {:g} by Foldwise".format(student, *totals))
        for name in sorted({*theirs[student], *ours[student]}):
            one, other = (marks[student].get(name, "absent") for marks in (theirs, ours))
            if (round(one, 2) if isinstance(one, float) else one) != other:
                print(f"  {name}: {one} and {other}")


if __name__ == "__main__":
    main()
