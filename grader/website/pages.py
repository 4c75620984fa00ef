"""Build the site's files: a front page, a page for each lesson, and what they link to."""

import posixpath
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from jinja2 import FileSystemLoader
from markupsafe import Markup

from grader.authoring.cells.exercise_file import split_exercise
from grader.authoring.cells.prose import asking_only, page_text, questions_of, split_at_tasks
from grader.authoring.workspace import LAB_SUFFIX, lesson_files
from grader.engine.result import TaskResult
from grader.files import digest_of
from grader.report import html
from grader.safe_text import safe_text
from grader.sealing.answer_forms import is_by_form
from grader.study.outline import ANSWERS, Lesson, Outline
from grader.website.markdown_html import CODE_STYLE, Renderer, title_of

FRONT_PAGE, RERUN_PAGE, LINKED_FILES = "index.html", "lesson.html", "lesson_files"
_FOLDERS = [Path(file).with_name("templates") for file in (__file__, html.__file__)]
_environment = html.environment.overlay(loader=FileSystemLoader(_FOLDERS))


@dataclass(frozen=True)
class Panels:
    """What a course has computed with a student's own functions, as HTML.

    `labs` and `results` go on the page of the exercise that they name, and `body` is lesson.html.
    """

    title: str
    body: str
    labs: Mapping[str, str]
    results: Mapping[str, str]


class Page(NamedTuple):
    """`source` is the name of its Markdown in text/, which need not exist."""

    file: str
    title: str
    source: str = ""
    lesson: Lesson | None = None

    @property
    def tasks(self) -> list[str]:
        return self.lesson.task_names if self.lesson else []


@dataclass
class Site:
    """The files to write, by path, and what the course's text asks for that cannot be shown."""

    files: dict[str, bytes] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


def build_site(
    outline: Outline, verdicts: Mapping[str, TaskResult], whose: str, panels: Panels | None = None
) -> Site:
    """The whole site. `verdicts` may be empty, and `whose` says what work they are about."""
    return _Builder(outline, verdicts, whose, panels).build()


class _Builder:
    def __init__(
        self,
        outline: Outline,
        verdicts: Mapping[str, TaskResult],
        whose: str,
        panels: Panels | None,
    ) -> None:
        self.outline, self.verdicts, self.whose, self.panels = outline, verdicts, whose, panels
        self.course, self.site = outline.course, Site()
        self.sources = lesson_files(self.course, outline.exercise_names)
        self.pages = self._pages()

    def build(self) -> Site:
        for page in self.pages:
            body = self._body(page) if page.source else Markup(self.panels and self.panels.body)
            self._add(page.file, "page.html", page=page, body=body)
        self._add(FRONT_PAGE, "front.html", page=None, up_next=self._up_next())
        self.site.files.setdefault(RERUN_PAGE, self.site.files[FRONT_PAGE])
        return self.site

    def _pages(self) -> list[Page]:
        """The README, the lessons, any other Markdown files, and last lesson.html."""
        lessons = {f"{lesson.exercise.name}.md": lesson for lesson in self.outline.lessons}
        others = [n for n in self.sources if n.lower().endswith(".md") and n not in lessons]
        first = [name for name in others if name.lower() in ("readme.md", "index.md")]
        pages, taken = [], {FRONT_PAGE, RERUN_PAGE}
        for source in dict.fromkeys([*first, *lessons, *others]):
            stem, lesson = re.sub(r"[^\w-]", "-", source[:-3]), lessons.get(source)
            while f"{stem.lower()}.html" in taken:
                stem += "-page"
            taken.add(f"{stem.lower()}.html")
            title = title_of(self._text(source)) or (
                lesson.exercise.title if lesson else source[:-3]
            )
            pages.append(Page(f"{stem}.html", title, source, lesson))
        return pages + ([Page(RERUN_PAGE, self.panels.title)] if self.panels else [])

    def _up_next(self) -> Page | None:
        """The first page with a task to do. Bonus tasks and optional parts wait until last."""
        waiting = [
            (task.kind == "bonus" or bool(task.part), number)
            for number, page in enumerate(self.pages)
            for task in map(self.course.tasks.__getitem__, page.tasks)
            if not self._done([task.name])
        ]
        return self.pages[min(waiting)[1]] if waiting else None

    def _text(self, source: str) -> str:
        return page_text(self.sources.get(source, b""))

    def _body(self, page: Page) -> Markup:
        text, renderer = self._text(page.source), Renderer(partial(self._address, page.source))
        heading = Markup("" if title_of(text) else "<h1>{}</h1>\n").format(page.title)
        if lesson := page.lesson:
            name, text = lesson.exercise.name, asking_only(text, self.outline.task_names)
            if not text.strip() and name != ANSWERS:
                stub = split_exercise(self.course.stub(name), self.course.exercise_names)
                text = stub.introduction.partition("\n")[2]
            cards = self._cards(lesson, renderer)
            line = split_at_tasks(text, name)[0].count("\n") + 1
            tasks = cards.tasks() + Markup(self.panels.results.get(name, "") if self.panels else "")
            body = renderer.page(text, line, tasks, self._lab(name)) + cards.questions()
        else:
            body = renderer.text(text)
        self.site.problems += [f"{page.source}: {problem}" for problem in renderer.problems]
        return heading + Markup(body)

    def _cards(self, lesson: Lesson, renderer: Renderer) -> Any:
        """The macros of tasks.html, for this lesson."""
        asked = questions_of(self.course.stub(lesson.exercise.name))
        texts = {question.name: question.text for question in asked}
        texts |= {task.name: task.writing.question for task in lesson.tasks if task.writing}
        values = {"lesson": lesson, "texts": texts, "markdown": renderer.text}
        return _environment.get_template("tasks.html").make_module(self._shared() | values)

    def _lab(self, exercise: str) -> str:
        """The lab as the student's code gives it, or else as the course does."""
        if self.panels and exercise in self.panels.labs:
            return self.panels.labs[exercise]
        compute = self.course.origin(exercise).labs.get(exercise)
        return compute() if compute else self._text(exercise + LAB_SUFFIX)

    def _address(self, source: str, link: str) -> str | None:
        """Where a relative link in `source` leads on the site. A file that it names is added."""
        path, mark, fragment = link.partition("#")
        name = posixpath.normpath(posixpath.join(posixpath.dirname(source), unquote(path)))
        for page in self.pages:
            if page.source == name:
                return quote(page.file) + mark + fragment
        if name not in self.sources:
            return None
        file = f"{LINKED_FILES}/{digest_of({name: self.sources[name]})}-{posixpath.basename(name)}"
        self.site.files[file] = self.sources[name]
        return quote(file) + mark + fragment

    def _shared(self) -> dict[str, Any]:
        helpers = {"done": self._done, "standing": self._standing}
        return {"outline": self.outline, "verdicts": self.verdicts, **helpers}

    def _standing(self, name: str) -> tuple[str, str]:
        """A task's style and the words for it. An answer of the right form has not yet passed."""
        status = self.verdicts[name].status if name in self.verdicts else "todo"
        if status == "unmarked" or (status == "passed" and is_by_form(self.course.tasks[name])):
            return "unmarked", "answered"
        return status, html.STATUS_WORDS[status]

    def _done(self, tasks: Iterable[str]) -> int:
        return sum(name in self.verdicts and self.verdicts[name].is_done for name in tasks)

    def _add(self, file: str, template: str, **values: Any) -> None:
        values |= {"pages": self.pages, "whose": self.whose, "code_style": Markup(CODE_STYLE)}
        text = _environment.get_template(template).render(self._shared() | values)
        self.site.files[file] = safe_text(text).encode()
