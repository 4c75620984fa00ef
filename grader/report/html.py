"""A Result as HTML: one task for a notebook, or a student's whole feedback page.

Other pages extend `base.html` in `environment`, and may import the macros of `parts.html`.
"""

from itertools import groupby
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.engine.result import Result, TaskResult
from grader.report.pictures import picture_svg

STATUS_WORDS = {
    "passed": "passed",
    "failed": "not yet",
    "todo": "to do",
    "error": "error",
    "timeout": "too slow",
    "ungraded": "not graded",
}


def points(score: float | None) -> str:
    """A missing score is a dash, never a 0."""
    return "–" if score is None else f"{round(score, 2):g}"


environment = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
)
environment.filters.update(points=points, picture=picture_svg, status=STATUS_WORDS.__getitem__)


def task_html(task: TaskResult, next_step: str | None = None) -> str:
    """A fragment that carries its own style. `next_step` is a line of code to suggest."""
    return render("task.html", task=task, next_step=next_step)


def result_page(result: Result, title: str) -> str:
    """The page that a student gets back. It leaves out the seed, which may be secret."""
    exercises = [(name, list(tasks)) for name, tasks in groupby(result.tasks, lambda t: t.exercise)]
    return render("result.html", result=result, title=title, exercises=exercises)


def render(template: str, /, **values: object) -> str:
    # Students' text may hold lone surrogates, which no file or notebook can store.
    return environment.get_template(template).render(values).encode(errors="replace").decode()
