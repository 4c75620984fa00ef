"""Put a student's marks into a notebook's test cells, and those cells' marks into the gradebook."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from markupsafe import escape
from nbformat import NotebookNode, from_dict
from nbgrader import utils
from nbgrader.api import SubmittedNotebook

from grader.engine.result import TaskResult
from grader.nbgrader import METADATA, TEST_PREFIX, grade_id
from grader.nbgrader.students_notebook import inert_markdown
from grader.report.final_marks import Decisions, FinalMarks, time_text
from grader.report.html import task_html

_CARD_SCORE = re.compile(r'(<span class="fw-score">)[^<]* / ([^<]*)')
_NO_MARK = {
    "output_type": "error",
    "ename": "NotGraded",
    "evalue": "",
    "traceback": ["Not graded automatically: this cell needs a mark by hand."],
}


def add_outputs(
    notebook: NotebookNode,
    final: FinalMarks,
    tasks: Mapping[str, TaskResult],
    own_tests: Mapping[str, TaskResult],
) -> list[str]:
    """Put each task's mark and feedback in its test cell. Returns a warning if any has no mark.

    `tasks` are those of `final`, and `own_tests` the instructor's own, each by its cell's id.
    """
    marked = {name: (task, task.score, None) for name, task in own_tests.items()}
    decided = {name: (task, final.mark(task), final.decisions) for name, task in tasks.items()}
    problems = _mark_tests(notebook, {**marked, **decided}, final.result.refusal)
    for cell in notebook.cells:
        if (task := tasks.get(str(grade_id(cell)))) and task.kind == "written":
            cell.metadata[METADATA] = {"mark": final.mark(task)}
            if task.answer and utils.is_solution(cell) and cell.cell_type != "code":
                cell.source = inert_markdown(task.answer)
    add_notes(notebook, [*problems, *_remarks(final), *final.result.notes])
    return problems


def add_own_outputs(notebook: NotebookNode, own_tests: Mapping[str, TaskResult]) -> list[str]:
    """The same for a notebook that holds only the instructor's own tests."""
    marked = {name: (task, task.score, None) for name, task in own_tests.items()}
    add_notes(notebook, problems := _mark_tests(notebook, marked, None))
    return problems


def _mark_tests(
    notebook: NotebookNode,
    marks: Mapping[str, tuple[TaskResult, float | None, Decisions | None]],
    refusal: str | None,
) -> list[str]:
    """Give every test cell an output, since nbgrader gives full marks to one that has none."""
    blank, reasons = [], []
    for cell in _test_cells(notebook):
        name, points = str(grade_id(cell)), float(cell.metadata.nbgrader.points)
        cell.outputs = from_dict(_outputs(*marks[name], points) if name in marks else [_NO_MARK])
        if name not in marks or marks[name][1] is None:
            blank.append(name.removeprefix(TEST_PREFIX))
            reasons += marks[name][0].flags[:1] if name in marks else []
    what = refusal or " ".join([f"No mark for {', '.join(blank)}.", *reasons[:1]])
    return [f"Could not be graded, which is not a zero. {what}"] * bool(blank)


def _test_cells(notebook: NotebookNode) -> list[NotebookNode]:
    code = (cell for cell in notebook.cells if cell.cell_type == "code")
    return [cell for cell in code if utils.is_grade(cell) and not utils.is_solution(cell)]


def save_marks(submitted: SubmittedNotebook, notebook: NotebookNode) -> None:
    """Enter the cells' marks as the automatic ones. What a person entered stays."""
    cells = {grade_id(cell): cell for cell in notebook.cells}
    for grade in submitted.grades:
        cell = cells.get(grade.name)
        by_hand = cell is None or not utils.is_grade(cell) or _is_not_graded(cell)
        grade.auto_score = None if by_hand else utils.determine_grade(cell)[0]
        if cell is not None and METADATA in cell.metadata:  # nbgrader would give 0 for no answer
            grade.auto_score = cell.metadata[METADATA]["mark"]
        # As in nbgrader, a manual grade stays in force and is flagged for a second look.
        grade.needs_manual_grade = grade.auto_score is None or grade.manual_score is not None
    for comment in submitted.comments:
        cell = cells.get(comment.name)
        untouched = cell and cell.metadata.nbgrader.get("checksum") == utils.compute_checksum(cell)
        comment.auto_comment = "No response." if untouched and not utils.is_task(cell) else None


def show_scores(notebook: NotebookNode, scores: Mapping[str, float]) -> None:
    """Put the gradebook's mark on each task's card where a person has changed it since grading."""
    for cell in _test_cells(notebook):
        score = scores.get(str(grade_id(cell)))
        shown: dict[str, str] = next((out["data"] for out in cell.outputs if "data" in out), {})
        if score is None or not cell.metadata.nbgrader.points or "text/html" not in shown:
            continue
        if shown.get("text/plain") != repr(float(score)):
            marked = rf"\g<1>{score:g} / \2 (marked by hand)"
            shown["text/html"] = _CARD_SCORE.sub(marked, shown["text/html"], count=1)


def _remarks(final: FinalMarks) -> list[str]:
    """The decisions as sentences. Lateness is in percent, as formgrader may add to the score."""
    lines = FinalMarks(final.result, replace(final.decisions, lateness=None)).remarks()
    if (late := final.decisions.lateness) and (late.percent or late.free_days):
        times = f"due {time_text(late.due)}, handed in {time_text(late.submitted)}"
        cost = f"Late, which costs {late.percent:g}% of the score: {times}."
        lines.append(f"{cost} {late.free_days_text}".strip())
    return lines


def _outputs(
    task: TaskResult, score: float | None, decisions: Decisions | None, points: float
) -> list[dict[str, Any]]:
    if score is None:
        report = {"text/html": task_html(task, decisions)}
        return [{"output_type": "display_data", "data": report, "metadata": {}}, _NO_MARK]
    # Anything but a plain number in range earns full marks, or stops nbgrader.
    data = {
        "text/plain": repr(float(min(score, points))),
        "text/html": task_html(task, decisions),
    }
    return [{"output_type": "execute_result", "data": data, "metadata": {}, "execution_count": 0}]


def _is_not_graded(cell: NotebookNode) -> bool:
    return any(output.get("ename") == _NO_MARK["ename"] for output in cell.get("outputs", []))


def add_notes(notebook: NotebookNode, notes: list[str]) -> None:
    """Put a box with these sentences at the top of the notebook."""
    if not notes:
        return
    # On one line, Markdown leaves all that is inside the block alone.
    items = "".join(f"<li>{escape(' '.join(note.split()))}</li>" for note in notes)
    source = f'<div class="alert alert-warning"><b>Notes</b><ul>{items}</ul></div>'
    cell = {
        "id": f"notes-{len(notebook.cells)}",
        "cell_type": "markdown",
        "metadata": {},
        "source": source,
    }
    notebook.cells.insert(0, from_dict(cell))
