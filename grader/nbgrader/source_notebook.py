"""The instructor's notebook, generated from the solutions and the course text."""

import ast
from collections.abc import Iterator, Mapping

from nbformat import NotebookNode

from grader.authoring.cells.exercise_file import split_exercise
from grader.authoring.cells.notebook import Cell, asking_cells, code_cell, notebook_of, text_cell
from grader.authoring.cells.prose import (
    Question,
    answering_rules,
    notebook_page,
    questions_of,
    sections_by_exercise,
    with_attachments,
)
from grader.classroom.config import Config
from grader.engine.course import Course
from grader.engine.task import Exercise, Writing
from grader.errors import UsageError
from grader.nbgrader import METADATA, METADATA_VERSION, TEST_PREFIX
from grader.report.final_marks import time_text
from grader.source.solution_markers import BEGIN, END, assigned_names, starter_below_block
from grader.text_files import text_of

Points = Mapping[str, float]

WELCOME = """\
# {title}

{due}Work from the top down: later tasks call the functions that you wrote for earlier ones.

1. Replace `raise NotImplementedError` with your code, or `None` with your answer, and run the cell.
2. Run the `check` cell below it. It names what is wrong, and ends with your points.
3. When you are stuck, run `hint("name_of_the_task")` in a new cell.

Before you hand in, restart the kernel and run all the cells."""

REFLECTION = "## Reflection\n\nYour instructor reads and marks this part ({points:g} points).\n\n"


def source_notebook(chosen: Config) -> NotebookNode:
    course = chosen.course
    points = chosen.points or course.core
    wanted = _with_prerequisites(course, set(points))
    answers = _solution(course, "answers") if "answers" in course.exercise_names else ""
    sections = sections_by_exercise(answers, course.exercise_names)
    cells = [text_cell(_welcome(chosen)), code_cell("from grader import check, experiment, hint")]
    rules = answering_rules(answers)
    if rules and any(course.tasks[name].exercise == "answers" for name in points):
        cells.append(text_cell(f"**Answering the questions.** {rules}"))
    for exercise in course.exercises:
        defined = assigned_names(ast.parse(_solution(course, exercise.name)))
        writes = any(task.writing and task.name in points for task in exercise.tasks)
        if exercise.name != "answers" and (writes or not wanted.isdisjoint(defined)):
            cells += _exercise(course, exercise, wanted, points)
        for section in sections[exercise.name]:
            asked = [question for question in section.questions if question.name in points]
            cells += [text_cell(f"## Questions: {section.title}\n\n{section.setup}")] * bool(asked)
            for question in asked:
                cells += _question(course, question, points)
        for task in exercise.tasks:
            if task.writing and task.name in points:
                cells += _written(task.name, task.writing, points[task.name])
    if course.reflection:
        # A tenth of the automatic points, rounded down to the cent.
        total = sum(value for name, value in points.items() if course.tasks[name].kind != "bonus")
        worth = round(total * 10, 6) // 1 / 100
        cells.append(text_cell(REFLECTION.format(points=worth) + course.reflection))
        cells.append(_marked(text_cell("Read by hand."), "reflection", True, worth))
    ours = {"version": METADATA_VERSION, "assignment": chosen.assignment}
    return notebook_of(cells, **{METADATA: ours})


def _welcome(chosen: Config) -> str:
    title = ": ".join(filter(None, [chosen.course.title, chosen.assignment]))
    due = (
        chosen.deadline and f"**Due {time_text(chosen.deadline.due.astimezone(chosen.zone))}.**\n\n"
    )
    return WELCOME.format(title=title, due=due or "")


def _solution(course: Course, exercise: str) -> str:
    path = course.solution_file(exercise)
    if not (path and path.is_file()):
        raise UsageError(f"{path} is missing, and the notebook is generated from it.")
    return starter_below_block(text_of(path.read_bytes()))


def _with_prerequisites(course: Course, names: set[str]) -> set[str]:
    """These names, and those of all that their solutions and experiments call."""
    uses: dict[str, set[str]] = {}
    for owner in course.lineage:
        uses |= {name: set(one.needs) for name, one in owner.experiments.items()}
    for exercise in course.exercise_names:
        for node in ast.parse(_solution(course, exercise)).body:
            met = [inner for inner in ast.walk(node) if isinstance(inner, ast.Name)]
            # A local variable may share its name with a task of another exercise.
            used = {one.id for one in met} - {one.id for one in met if type(one.ctx) is ast.Store}
            for name in assigned_names(node):
                uses.setdefault(name, set()).update(used)
    wanted, found = set[str](), names
    while found:
        wanted |= found
        found = set().union(*(uses.get(name, ()) for name in found)) - wanted
    return wanted


def _exercise(
    course: Course, exercise: Exercise, wanted: set[str], points: Points
) -> Iterator[Cell]:
    text = _solution(course, exercise.name)
    file, path = split_exercise(text, course.exercise_names), course.text_file(exercise.name)
    page = "\n".join(notebook_page(path, asked=points)).strip()
    page = page or f"# {file.introduction or exercise.title}"
    yield text_cell(*with_attachments(page, path.parent))
    # An earlier exercise needs no import: its cells are above.
    if file.imports:
        yield code_cell("\n".join(file.imports))
    questions = {question.name: question for question in questions_of(text)}
    for name, line, code in file.blocks:
        question = questions.get(name)
        names = _tasks_in(course, question.code) if question else {name} & course.tasks.keys()
        if names and wanted.isdisjoint(names):
            continue
        if question:
            yield from _question(course, question, points)
            continue
        cell, cell_id = code_cell(code), name or f"{exercise.name}-{line}"
        yield _marked(cell, cell_id, solution=True) if BEGIN in code else cell
        if name in course.tasks:
            yield _test(course, name, points)


def _question(course: Course, question: Question, points: Points) -> Iterator[Cell]:
    names = _tasks_in(course, question.code)
    if names:
        yield from asking_cells(course.tasks[names[0]], question)
    answer = code_cell(f"### {BEGIN}\n{question.code}\n### {END}")
    yield _marked(answer, names[0] if names else question.name, solution=True)
    yield from (_test(course, name, points) for name in names)


def _tasks_in(course: Course, code: str) -> list[str]:
    return [name for name in dict.fromkeys(assigned_names(ast.parse(code))) if name in course.tasks]


def _written(name: str, writing: Writing, points: float) -> list[Cell]:
    """The question, and below it the cell that a person marks."""
    heading = f"## `{name}`\n\n*Your instructor marks this by hand ({points:g} points).*"
    answer = _marked(text_cell("Read by hand."), name, solution=True, points=points)
    return [text_cell(f"{heading}\n\n{writing.question}"), answer]


def _test(course: Course, name: str, points: Points) -> Cell:
    if name not in points:
        return code_cell(f'check("{name}")  # no points, but later tasks need it')
    # A bonus must not raise the maximum, and nbgrader allows no score above a cell's own.
    worth = 0 if course.tasks[name].kind == "bonus" else points[name]
    cell = code_cell(f'check("{name}", points={worth:g})')
    return _marked(cell, TEST_PREFIX + name, solution=False, points=worth)


def _marked(cell: Cell, name: str, solution: bool, points: float | None = None) -> Cell:
    marks = {"schema_version": 3, "grade_id": name, "solution": solution, "locked": not solution}
    marks |= {"grade": False} if points is None else {"grade": True, "points": points}
    return cell | {"id": name[:64], "metadata": {"nbgrader": marks}}
