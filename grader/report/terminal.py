"""Results as text. Styles are attached to spans, so a student's text is never read as markup."""

import textwrap
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby

from rich.text import Text

from grader.engine.result import Part, Result, TaskResult
from grader.report.commands import TERMINAL, Commands
from grader.safe_text import safe_text

WIDTH = 80
_BAR = 8
_OUTPUT_LINES = 6
_LABEL = 16
STATES = {
    "passed": ("passed", "green"),
    "todo": ("to do", "yellow"),
    "failed": ("failed", "red"),
    "error": ("error", "red"),
    "timeout": ("timed out", "red"),
    "ungraded": ("not graded", "magenta"),
    "unmarked": ("marked by hand", "cyan"),
}


def task_text(task: TaskResult, commands: Commands = TERMINAL) -> str:
    """One verdict, as plain text."""
    return task_view(task, commands=commands).plain


def task_view(task: TaskResult, width: int = WIDTH, commands: Commands = TERMINAL) -> Text:
    place, points = _one_line(task.location), _points(task.score, task.max_score)
    gap = " " * max(2, width - len(f"{place}  {task.task}{points}") - 1)
    colour = "yellow" if task.is_right_in_itself else STATES[task.status][1]
    lines = [Text.assemble(place, "  ", (task.task, "bold"), gap, (points, colour)), Text()]
    lines += [Text(line, f"bold {colour}") for line in wrap(task.headline, width)]
    lines += map(Text, wrap(task.detail, width))
    lines += [Text(line, "yellow") for flag in task.flags for line in wrap(f"Note: {flag}", width)]
    if facts := _facts(task, width, commands):
        lines += [Text(), *facts]
    return Text("\n").join(lines)


def report_view(result: Result, width: int = WIDTH) -> Text:
    """The explanations of right answers, every failure, and then the summary."""
    shown = [*filter(has_praise, result.all_tasks), *filter(needs_attention, result.all_tasks)]
    views = [task_view(task, width) for task in distinct(shown) if not result.refusal]
    return Text("\n\n").join([*views, summary_view(result, width)])


def summary_view(result: Result, width: int = WIDTH) -> Text:
    """The notes, the progress table, the total and what to do next."""
    lines = note_lines(result, width)
    lines += [Text()] * bool(lines)
    lines += [progress_table(result.tasks), total_line(result)]
    for part in result.parts:
        if part.tasks:
            lines += [Text(), progress_table(part.tasks), part_line(part)]
        elif not result.exit_status:
            lines.append(part_line(part))
    lines += [Text(), next_step(result.all_tasks)]
    if (task := next_task(result.all_tasks)) and task.status == "todo":
        lines += map(Text, wrap(task.detail, width, "") * task.starter)
        lines += [Text(f"Stuck? foldwise hint {task.task}", "dim")] * task.has_hints
    return Text("\n").join(lines)


def part_line(part: Part) -> Text:
    if not part.tasks:
        return Text(f"{part.title} is optional, and begins in {part.first_file}.")
    passed = sum(task.status == "passed" for task in part.tasks)
    return Text.assemble(
        (f"{part.title} {_points(part.score, part.max_score)}", "bold"),
        f", {passed} of {len(part.tasks)} passed (apart from the score)",
    )


def note_lines(result: Result, width: int = WIDTH) -> list[Text]:
    """The result's notes, wrapped, but for those that repeat a task's syntax error."""
    said = tuple(f"{task.location} " for task in result.all_tasks if task.syntax_error)
    notes = [note for note in (result.refusal, *result.notes) if note and not note.startswith(said)]
    return [Text(line, "yellow") for note in notes for line in wrap(f"Note: {note}", width, "")]


def progress_table(tasks: Sequence[TaskResult], pending: Collection[str] = ()) -> Text:
    """A row for each file. The tasks in `pending` are still being checked."""
    rows = []
    names = max((len(task.exercise) for task in tasks), default=0) + len(".py")
    for exercise, group in groupby(tasks, lambda task: task.exercise):
        every = list(group)
        counted = [task for task in every if task.kind != "bonus"] or every
        filled = _BAR * sum(task.is_done for task in counted) // len(counted)
        automatic = [task for task in counted if not task.awaits_a_person] or counted
        scores = [task.score for task in automatic]
        score = None if None in scores else sum(filter(None, scores))
        points = _points(score, sum(task.max_score for task in automatic))
        busy = any(task.task in pending for task in every)
        rows.append(
            Text.assemble(
                f"{exercise + '.py':<{names}} [",
                ("#" * filled, "green"),
                f"{'.' * (_BAR - filled)}] {points:>9}  ",
                ("checking", "dim") if busy else _state(every),
            )
        )
    return Text("\n").join(rows)


def total_line(result: Result) -> Text:
    counted = [task for task in result.tasks if task.kind != "bonus"] or result.tasks
    counted = [task for task in counted if not task.awaits_a_person]
    passed = sum(task.status == "passed" for task in counted)
    bonus = f" + {result.bonus:g} bonus" if result.bonus else ""
    grids = ", full grids" if result.full else ""
    data = f" ({result.edition} edition of the data{grids})" if result.edition else ""
    by_hand = result.points_by_hand
    return Text.assemble(
        (f"Score {_points(result.score_so_far, result.max_score - by_hand)}{bonus}", "bold"),
        f", {passed} of {len(counted)} passed{data}",
        f". Written answers, marked by hand, add up to {by_hand:g} more." * bool(by_hand),
    )


def next_task(tasks: Iterable[TaskResult]) -> TaskResult | None:
    """The task to do next: begun work before new work, and optional work last."""
    unfinished = [task for task in tasks if not task.is_done]
    first = min(
        unfinished,
        key=lambda t: (t.kind == "bonus", t.status == "todo", bool(t.part)),
        default=None,
    )
    return next((task for task in unfinished if first and task.task == first.blocked_by), first)


def next_step(tasks: Sequence[TaskResult]) -> Text:
    task = next_task(tasks)
    if task is None:
        return Text("Everything that was checked passes.", "bold green")
    if task.status == "ungraded":
        return Text(f"{task.task} could not be graded, so there is no total.", "magenta")
    if task.blocked_by:
        return Text.assemble(("Next: ", "bold"), f"fix {task.blocked_by}, which {task.task} needs.")
    if task.syntax_error:
        where = _one_line(task.location)
        return Text.assemble(("Next: ", "bold"), f"fix the syntax error in {where}")
    fresh = len(tasks) > 1 and all(task.status == "todo" for task in tasks)
    lead = "Begin here: " if fresh else "Bonus: " if task.kind == "bonus" else "Next: "
    is_written = task.status != "todo" or task.starter
    verb = "fix" if is_written else "answer" if task.kind in ("question", "written") else "write"
    return Text.assemble(
        (lead, "bold"), f"{verb} ", (task.task, "bold"), f" in {_one_line(task.location)}"
    )


def needs_attention(task: TaskResult) -> bool:
    return task.status not in ("passed", "todo", "unmarked") or bool(task.flags)


def has_praise(task: TaskResult) -> bool:
    """Whether this task passes, and has a question's explanation or a judge's remarks to show."""
    is_explained = task.kind == "question" and bool(task.detail)
    return task.status == "passed" and (is_explained or task.has_remarks)


def distinct(tasks: Iterable[TaskResult]) -> list[TaskResult]:
    """The tasks without those that repeat a message, as all the tasks of a missing file do."""
    first: dict[tuple[str, ...], TaskResult] = {}
    for task in tasks:
        said = task.flags if task.status == "todo" and task.flags else [task.headline, task.detail]
        first.setdefault((task.location, *said), task)
    return list(first.values())


def printable(text: str) -> str:
    """The text with anything that could command a terminal written out as an escape."""
    return safe_text(text).expandtabs(4)


def wrap(text: str, width: int = WIDTH, indent: str = "  ") -> list[str]:
    """The text as indented lines that fit `width`. Lines of code or arrays are left whole."""
    lines = []
    for line in printable(text).splitlines():
        pieces = textwrap.wrap(
            line, max(width - len(indent) - 1, 20), break_long_words=False, break_on_hyphens=False
        )
        lines += [line] if line.startswith(" ") or not pieces else pieces
    return [(indent + line).rstrip() for line in lines]


def _facts(task: TaskResult, width: int, commands: Commands) -> list[Text]:
    if task.status == "passed":
        return []
    printed = [line for line, _ in groupby(printable(task.output).splitlines())]
    start = [line[:200] + "..." * (len(line) > 200) for line in printed]
    advise = task.status != "ungraded" and not task.syntax_error
    facts = {
        "Mark:": wrap(task.why, width - _LABEL - 2, "") * (task.status != "todo"),
        "Smallest case:": wrap(task.case or "", width - _LABEL - 2, ""),
        # Never wrapped: it has to run when pasted.
        "Try it:": printable(task.try_it or "").splitlines(),
        "It printed:": start[:_OUTPUT_LINES] + ["..."] * (len(printed) > _OUTPUT_LINES),
        "Find out:": [commands.experiment.format(task.task)] * (advise and task.has_experiment),
        "Next:": [commands.hint.format(task.blocked_by or task.task)] * (advise and task.has_hints),
    }
    return [
        Text.assemble((f"  {'' if number else label:<{_LABEL}}", "cyan"), line)
        for label, lines in facts.items()
        for number, line in enumerate(lines)
    ]


def _state(tasks: list[TaskResult]) -> tuple[str, str]:
    task = min(
        tasks,
        key=lambda t: (not needs_attention(t), t.is_done, t.is_right_in_itself, t.kind == "bonus"),
    )
    word, colour = STATES[task.status]
    if task.is_done:
        return "done", "green"
    if task.is_right_in_itself:
        return f"waits for {task.blocked_by or task.supplied[0]}", "yellow"
    if task.syntax_error:
        return "syntax error", colour
    if task.kind == "bonus":
        return f"bonus {word}: {task.task}", colour if needs_attention(task) else "green"
    if all(task.status == "todo" for task in tasks):
        return word, colour
    return f"{word}: {task.task}", colour


def _points(score: float | None, most: float) -> str:
    return f"{'?' if score is None else format(round(score, 2), 'g')} / {round(most, 2):g}"


def _one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")
