"""Write class.html and the pages behind it. Each holds a bounded amount of code."""

import ast
import math
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote

from grader.classroom.batch.output import CLASS_PAGES
from grader.classroom.batch.tally import Change, Tally
from grader.classroom.overview.records import ClassRecords, Group, Misconception, whole_code
from grader.classroom.overview.similarity import Match, Pair, shared_lines, similar_pairs
from grader.classroom.roster import file_stem
from grader.engine.course import Course
from grader.engine.notebooks.notebook_course import NotebookCourse
from grader.engine.result import TaskResult
from grader.files import write_atomically
from grader.report.html import render
from grader.report.listing import Line, listing, numbered
from grader.text_files import text_of

PER_PAGE = 40
SAMPLES = 3  # of a group's different functions
PAIRS_PER_PAGE, MOST_PAIRS = 5, 300
_BINS = 10

T = TypeVar("T")


class Sample(NamedTuple):
    """One verdict on a function, and the students who have the same code and verdict."""

    students: list[str]
    verdict: TaskResult


class SideBySide(NamedTuple):
    match: Match
    first: list[Line]
    second: list[Line]


def write_class_report(
    folder: Path,
    course: Course,
    tally: Tally,
    records: ClassRecords,
    *,
    title: str,
    changes: Sequence[Change] = (),
    notes: Sequence[str] = (),
    footer: str = "",
) -> None:
    for old in (folder / CLASS_PAGES).glob("*.html"):
        old.unlink()
    summaries = tally.summaries
    site = _Site(folder, records, {one.student.id: one.student.name for one in summaries})
    held = records.misconceptions()
    functions = [task for task in tally.tasks if task.kind != "question"]
    pairs = similar_pairs(
        ((t.name, reference_code(course, t.name), records.works(t.name)) for t in functions),
        len(summaries),
    )
    scores = [one.score for one in summaries if one.score is not None]
    bins = Counter(min(int(round(s / tally.max_score * _BINS, 9)), _BINS - 1) for s in scores)
    concerned = [one for one in summaries if one.concerns]
    page = render(
        "class/overview.html",
        **site.values(root=""),
        title=title,
        tally=tally,
        statuses=records.statuses,
        rated=[t for t in records.tasks if records.statuses[t.name]],
        parts=list(dict.fromkeys(title for one in summaries for title in one.parts)),
        counted=set(tally.columns),
        graded=len(scores),
        mean=statistics.fmean(scores) if scores else None,
        median=statistics.median(scores) if scores else None,
        bins=[bins[number] for number in range(_BINS)],
        concerned=sorted(concerned, key=lambda one: one.score is not None),
        misconceptions=[(one, site.misconception(one)) for one in held],
        unnamed=list(site.unnamed()),
        pairs=site.similar(pairs[:MOST_PAIRS]),
        pair_count=len(pairs),
        noted=[one for one in summaries if one.notes],
        moved=[change for change in changes if change.column == "score"],
        notes=notes,
        footer=footer,
    )
    write_atomically(folder / "class.html", page)


class _Site:
    """The pages in the folder beside class.html. Each method returns the links to its pages."""

    def __init__(self, folder: Path, records: ClassRecords, names: dict[str, str]) -> None:
        self.folder, self.records, self.names = folder, records, names

    def values(self, root: str) -> dict[str, Any]:
        return {"root": root, "names": self.names, "stem": file_stem}

    def misconception(self, held: Misconception) -> str:
        def samples(part: Sequence[tuple[str, str]]) -> dict[str, Any]:
            return {"title": held.wordings[0][0], "held": held, "samples": self._samples(part)}

        holders = self.records.holders(held.id)
        return self._write("misconception", held.id, holders, PER_PAGE, samples)[0]

    def unnamed(self) -> Iterator[tuple[str, list[int], str]]:
        """Each task with unnamed wrong answers, the sizes of its groups, and its first page."""

        def shown(part: Sequence[Group]) -> dict[str, Any]:
            groups = [
                (group, self._samples([(one, group.task) for one in group.students[:PER_PAGE]]))
                for group in part
            ]
            title = f"{part[0].task}: wrong answers with no name"
            return {"title": title, "groups": groups, "most": SAMPLES}

        for task in self.records.tasks:
            if groups := self.records.groups(task.name):
                links = self._write("unnamed", task.name, groups, PER_PAGE // SAMPLES, shown)
                yield task.name, [len(group.students) for group in groups], links[0]

    def similar(self, pairs: Sequence[Pair]) -> list[tuple[Pair, str]]:
        def shown(part: Sequence[Pair]) -> dict[str, Any]:
            evidence = [(pair, [self._compare(pair, m) for m in pair.matches]) for pair in part]
            return {"title": "Similar work", "pairs": evidence}

        links = self._write("similar", "work", pairs, PAIRS_PER_PAGE, shown)
        return [
            (pair, f"{links[number // PAIRS_PER_PAGE]}#pair-{number % PAIRS_PER_PAGE}")
            for number, pair in enumerate(pairs)
        ]

    def _samples(self, answers: Sequence[tuple[str, str]]) -> list[Sample]:
        samples: dict[object, Sample] = {}
        for student, task in answers:
            verdict = self.records.verdict(student, task)
            code = tuple((line.text, line.marked) for line in listing(verdict))
            key = task, code, verdict.headline, verdict.score
            samples.setdefault(key, Sample([], verdict)).students.append(student)
        return list(samples.values())

    def _compare(self, pair: Pair, match: Match) -> SideBySide:
        one, other = (self.records.verdict(name, match.task) for name in (pair.first, pair.second))

        def lines(own: TaskResult, theirs: TaskResult) -> list[Line]:
            code = whole_code(theirs)
            return numbered(
                own, lambda part: {part["line"] + n for n in shared_lines(part["source"], code)}
            )

        return SideBySide(match, lines(one, other), lines(other, one))

    def _write(
        self,
        kind: str,
        name: str,
        items: Sequence[T],
        per_page: int,
        values: Callable[[Sequence[T]], dict[str, Any]],
    ) -> list[str]:
        """Write `items` on pages of the template `kind`, and return the links to them."""
        count = math.ceil(len(items) / per_page)
        files = [f"{file_stem(f'{kind}-{name}')}-{number + 1}.html" for number in range(count)]
        for number, file in enumerate(files):
            own = values(items[number * per_page : (number + 1) * per_page])
            page = render(f"class/{kind}.html", **self.values("../"), **own, files=files, at=number)
            write_atomically(self.folder / CLASS_PAGES / file, page)
        return [f"{CLASS_PAGES}/{quote(file)}" for file in files]


def reference_code(course: Course, task: str) -> str:
    """The task's solution file without its other tasks. Sharing this code is no evidence."""
    if isinstance(course, NotebookCourse):
        return course.reference_code(task)
    path = course.solution_file(course.tasks[task].exercise)
    text = text_of(path.read_bytes()) if path and path.is_file() else ""
    others = course.tasks.keys() - {task}
    own = (node for node in ast.parse(text).body if getattr(node, "name", None) not in others)
    return "\n".join(ast.get_source_segment(text, node) or "" for node in own)
