"""An imported course in the nbgrader folder that it came from."""

import csv

import nbformat
from machine import needs_confinement
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader_bench import Folder

FLAGS = {"schema_version": 3, "grade": False, "solution": False, "locked": False}
HIDDEN = "assert x\n### BEGIN HIDDEN TESTS\nassert x == 31337\n### END HIDDEN TESTS"


def notebook():
    cells = [new_code_cell("x = 31337"), new_code_cell(HIDDEN), new_markdown_cell("So.")]
    cells[0].metadata.nbgrader = FLAGS | {"grade_id": "a", "solution": True}
    cells[1].metadata.nbgrader = FLAGS | {"grade_id": "t", "grade": True, "points": 2}
    cells[2].metadata.nbgrader = FLAGS | {"grade_id": "why", "grade": True, "points": 3}
    cells[2].metadata.nbgrader.solution = True
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel})


@needs_confinement
def test_the_gradebook_is_filled_and_formgraders_marks_count(tmp_path):
    folder = Folder(tmp_path / "nb")
    (folder.root / "source/ps").mkdir(parents=True)
    (folder.root / "nbgrader_config.py").touch()
    for name in ("one.ipynb", "two.ipynb"):
        nbformat.write(notebook(), folder.root / "source/ps" / name)
    folder.start_gradebook()
    folder.nbgrader("generate_assignment", "ps")
    for name, x, why in (("one", 31337, "YOUR ANSWER HERE"), ("two", 1, "Because.")):
        work = nbformat.read(folder.root / f"release/ps/{name}.ipynb", 4)
        work.cells[0].source, work.cells[2].source = f"x = {x}", why
        folder.hand_in("ada", work, f"{name}.ipynb", "ps")
    folder.foldwise("import", ".", "../course")

    def grade():
        folder.foldwise("grade", ".", "--out", "../out", "--course", "../course", "--jobs", 1)
        with open(tmp_path / "out/grades.csv", encoding="utf-8-sig") as table:
            return next(csv.DictReader(table))["score"]

    assert grade() == ""
    with folder.gradebook() as gradebook:
        cells = [(cell, name) for name in ("one", "two") for cell in ("t", "why")]
        grades = [gradebook.find_grade(*cell, "ps", "ada") for cell in cells]
        assert [one.auto_score for one in grades] == [2, 0, 0, None]
        grades[3].manual_score = 2.5
        gradebook.db.commit()
    assert grade() == "4.5"
    shown = (folder.folder("ada", "autograded", "ps") / "two.ipynb").read_text()
    assert "Because." in shown and "31337" not in shown
    record = tmp_path / "out/results/ada.json"
    assert "as recorded" in folder.foldwise("appeal", record, ".", "--course", "../course")
