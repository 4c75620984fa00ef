"""Put a Result into a notebook's test cells, and those cells' marks into the gradebook."""

import secrets
from pathlib import Path
from typing import Any

from markupsafe import escape
from nbformat import NotebookNode, from_dict
from nbgrader import utils
from nbgrader.api import Gradebook
from nbgrader.plugins import LateSubmissionPlugin
from nbgrader.preprocessors import AssignLatePenalties

from grader.classroom.nbgrader import ASSIGNMENT, TEST_PREFIX
from grader.classroom.nbgrader.repair import grade_id
from grader.engine.result import Result, TaskResult
from grader.files import write_atomically
from grader.report.html import task_html

NOT_GRADED = "NotGraded"


def add_outputs(notebook: NotebookNode, result: Result) -> list[str]:
    """Give every test cell an output, as none means full marks. Returns what needs a look."""
    tasks = {TEST_PREFIX + task.task: task for task in result.tasks}
    tests = [
        cell
        for cell in notebook.cells
        if cell.cell_type == "code" and utils.is_grade(cell) and not utils.is_solution(cell)
    ]
    blank, rescaled = [], []
    for cell in tests:
        name, points = str(grade_id(cell)), float(cell.metadata.nbgrader.points)
        task = tasks.pop(name, None)
        cell.outputs = from_dict(_outputs(task, points))
        if task is None or task.score is None:
            blank.append(name.removeprefix(TEST_PREFIX))
        elif task.kind != "bonus" and task.max_score != points:
            rescaled.append(task.task)
    problems = []
    if result.refusal or blank:
        what = result.refusal or f"No mark for {', '.join(blank)}."
        problems.append(f"Could not be graded, which is not a zero. {what}")
    _add_notes(notebook, [*problems, *result.notes])
    if differing := rescaled + [task.task for task in tasks.values()]:
        problems.append(
            f"The notebook and foldwise.toml disagree on the points of {', '.join(differing)}. "
            "The gradebook follows the notebook."
        )
    return problems


def save_marks(gradebook: Gradebook, student: str, notebook: NotebookNode) -> None:
    """One transaction, which touches only what is automatic."""
    submitted = gradebook.find_submission_notebook(ASSIGNMENT, ASSIGNMENT, student)
    cells = {grade_id(cell): cell for cell in notebook.cells}
    for grade in submitted.grades:
        cell = cells.get(grade.name)
        by_hand = cell is None or not utils.is_grade(cell) or _is_not_graded(cell)
        grade.auto_score = None if by_hand else utils.determine_grade(cell)[0]
        # As in nbgrader, a manual grade stays in force and is flagged for a second look.
        grade.needs_manual_grade = grade.auto_score is None or grade.manual_score is not None
    for comment in submitted.comments:
        cell = cells.get(comment.name)
        untouched = cell and cell.metadata.nbgrader.get("checksum") == utils.compute_checksum(cell)
        comment.auto_comment = "No response." if untouched and not utils.is_task(cell) else None
    gradebook.db.commit()


def add_receipts(folder: Path) -> None:
    """release_feedback stops at a submission that did not come through the exchange."""
    # The oldest date, so that a real submission always counts as newer.
    receipts = {
        "timestamp.txt": "1970-01-01 00:00:00.000000 UTC",
        "submission_secret.txt": secrets.token_hex(64),
    }
    for name, text in receipts.items():
        if not (folder / name).exists():
            write_atomically(folder / name, text)


class LatePenalties(AssignLatePenalties):  # type: ignore[misc]
    """nbgrader erases the penalty at each regrade. Without a policy, it was set by hand."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> Any:
        self.init_plugin()
        policy = self.plugin_inst
        if type(policy) is LateSubmissionPlugin and policy.penalty_method == "none":
            return nb, resources
        return super().preprocess(nb, resources)


def _outputs(task: TaskResult | None, points: float) -> list[dict[str, Any]]:
    if task is None or task.score is None:
        words = "Not graded automatically: this cell needs a mark by hand."
        error = {"output_type": "error", "ename": NOT_GRADED, "evalue": "", "traceback": [words]}
        if task is None:
            return [error]
        report = {"text/html": task_html(task)}
        return [{"output_type": "display_data", "data": report, "metadata": {}}, error]
    score = task.score
    if task.max_score != points:
        score = round(points * score / task.max_score, 2) if task.max_score else 0
    # Anything but a plain number in range earns full marks, or stops nbgrader.
    data = {"text/plain": repr(float(min(score, points))), "text/html": task_html(task)}
    return [{"output_type": "execute_result", "data": data, "metadata": {}, "execution_count": 0}]


def _is_not_graded(cell: NotebookNode) -> bool:
    return any(output.get("ename") == NOT_GRADED for output in cell.get("outputs", []))


def _add_notes(notebook: NotebookNode, notes: list[str]) -> None:
    if not notes:
        return
    # On one line, Markdown leaves all that is inside the block alone.
    items = "".join(f"<li>{escape(' '.join(note.split()))}</li>" for note in notes)
    source = f'<div class="alert alert-warning"><b>Notes</b><ul>{items}</ul></div>'
    cell = {"id": "notes", "cell_type": "markdown", "metadata": {}, "source": source}
    notebook.cells.insert(0, from_dict(cell))
