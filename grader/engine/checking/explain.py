"""Put a failure into words: what is wrong, on which input, and how to see it again."""

import linecache
import pkgutil
import re
from collections.abc import Callable, Iterable
from typing import Any, NoReturn

from grader.calling.arguments import copied
from grader.calling.call import Call
from grader.calling.protocol import Problem, Stopped
from grader.engine.cases import Case
from grader.engine.checking.replay import uses_result
from grader.engine.drawing import with_drawing
from grader.engine.result import TaskResult
from grader.engine.show import as_python, literal
from grader.engine.task import ASSERTS, STEPS, Check, Mistake, Run, Task
from grader.source.parsing import Unparsed
from grader.source.statements import Binding
from grader.source.student_code import StudentCode

_STOPPED = {
    "cpu": "Look for a loop that never ends, or for work that is repeated needlessly.",
    "waiting": "A task has nothing to wait for: take out any sleep, lock or prompt.",
    "memory": "Look for a list that grows without end, or an array that is far too large.",
    "disk": "A task has no need to write files.",
    "crash": "A task should only compute its result and return it.",
}
_EXCEPTIONS = {
    "MemoryError": "The function ran out of memory.",
    "EnormousResult": "The result is endless, or far too large.",
    "RecursionError": "The function calls itself without end.",
    "SystemExit": "The function calls exit(), where it should return its result.",
    "NotImplementedError": "Part of the function is still not written.",
}


def explain_run(
    result: TaskResult, task: Task, run: Run, mistakes: list[Mistake], because: str = ""
) -> None:
    """Write a failing run and its named mistakes into `result`.

    `because` says more about an exception: its line, or an import that failed.
    """
    problem = run.broke or run.error
    if problem and problem.file:
        result.file, result.line = problem.file, problem.line
    if run.broke:
        headline, detail = "", _broken_rule(run.broke)
    elif run.error:
        headline = _EXCEPTIONS.get(run.error.kind, "The code raised an exception.")
        detail = exception_text(run.error)
    else:
        headline, detail = f"A check fails: {run.check.title}.", str(run.wrong)
        result.picture = with_drawing(run.wrong.picture, task.pictures) if run.wrong else None
        result.line = (run.wrong and run.wrong.line) or result.line
    result.mistakes = [mistake.id for mistake in mistakes]
    advice, others = "", [f"Also: {mistake.text}" for mistake in mistakes[1:]]
    if mistakes:
        result.mistake, headline, advice = mistakes[0].id, mistakes[0].headline, mistakes[0].advice
    result.headline = headline
    result.detail = "\n".join(filter(None, [advice, *others, detail, because]))
    if task.kind != "question":
        explain_case(result, task, run.check, run.case)
    elif run.wrong and not mistakes:
        result.headline, result.detail = run.wrong.message, run.wrong.advice


def proven_form(result: TaskResult, mistake: str, known: Iterable[Mistake]) -> Mistake | None:
    """Of the `known` mistakes with this id, the one whose words the verdict has, if any."""
    words = f"{result.headline} {result.detail}"
    forms = (one for one in known if one.id == mistake and one.text in words)
    return max(forms, key=lambda one: len(one.text), default=None)


def explain_case(result: TaskResult, task: Task, check: Check, case: Case) -> None:
    """Write the case into `result`: in words, and as a line that repeats it."""
    if check.driver in (STEPS, ASSERTS):
        result.case = _numbered(case.args["code"]) if check.driver == STEPS else case.args["code"]
        return
    if task.is_variable:
        return
    result.case = case.label or ", ".join(f"{k}={as_python(v)}" for k, v in case.args.items())
    if task.returns and uses_result(check, case):
        result.try_it = f'import grader; grader.replay({task.name}, "{case.token}")'
        return
    try:
        if case.label:
            raise ValueError("a labelled case is large or live")
        written = ", ".join(map(literal, arguments(check, case)))
        if len(written) < 240:
            result.try_it = f"{task.name}({written})"
            return
    except ValueError:
        pass
    result.try_it = f'import grader; {task.name}(*grader.case("{case.token}"))'


def _numbered(code: str) -> str:
    return "\n".join(f"{number:>2}  {line}" for number, line in enumerate(code.split("\n"), 1))


def arguments(check: Check, case: Case) -> tuple[Any, ...]:
    """The arguments that the student's function first gets on this case."""

    class Captured(BaseException):
        pass

    class Capture(Call):
        def invoke(self, args: tuple[Any, ...], finish: Callable[[Any], Any]) -> NoReturn:
            raise Captured(*args)

    try:
        pkgutil.resolve_name(check.driver)(Capture(None), **copied(case.args, live=True))
    except Captured as captured:
        return captured.args
    return ()


def place_variable(result: TaskResult, code: StudentCode) -> None:
    """Point a wrong variable's verdict at the last statement that gives it its value."""
    sources = code.sources_of(result.task)[0]
    work = [s for s in sources if s.bindings.get(result.task) != Binding.STUB]
    if own := [s for s in work if result.task in s.binds | s.now.changes | s.now.may_change]:
        result.file, result.line = own[-1].filename, own[-1].line


def explain_stop(result: TaskResult, stopped: Stopped) -> None:
    """Write into `result` that the code had to be stopped, and what to look for."""
    result.status = "timeout" if stopped.cause in ("cpu", "waiting") else "error"
    result.headline, result.detail = f"The code {stopped}.", _STOPPED[stopped.cause]
    if stopped.file:
        result.file, result.line = stopped.file, stopped.line


def explain_unreadable(result: TaskResult, reason: str) -> None:
    """Leave `result` ungraded, since its file cannot be read."""
    result.status, result.score = "ungraded", None
    result.headline, result.detail = f"Could not be graded: {result.file} cannot be read.", reason


def explain_unparsed(result: TaskResult, unparsed: Unparsed) -> None:
    """Write a syntax error into `result`."""
    result.status, result.syntax_error = "error", True
    result.headline, result.detail = f"Syntax error: {unparsed.message}.", unparsed.excerpt


def exception_text(error: Problem) -> str:
    """The exception as the last line of a traceback gives it."""
    if error.kind in ("Stopped", "Skipped"):
        return error.message
    return f"{error.kind}: {error.message}".removesuffix(": ")


def quote_line(error: Problem | None, code: StudentCode) -> str:
    """The student's line that raised, and the shapes of the variables in it."""
    if not (error and error.file and error.line):
        return ""
    texts = [source.text for source in code.submission.sources if source.filename == error.file]
    # A notebook's cells have no sources here, but IPython keeps their lines.
    lines = texts[0].split("\n") if texts else linecache.getlines(error.file) * (not code.filenames)
    line = "".join(lines[error.line - 1 : error.line]).strip()
    names = dict.fromkeys(re.findall(r"(?<![\w.])\w+", re.sub(r"^[\w, ]+=(?!=)", "", line)))
    shapes = [f"{name} {error.shapes[name]}" for name in names if name in error.shapes]
    parts = [line and f"    {line[:200]}", shapes and f"There, {', '.join(shapes)}."]
    if error.inside:
        parts.append(f"That line calls {error.inside}, which raised. Look at what it is given.")
    return "\n".join(str(part) for part in parts if part)


def missing_because(error: Problem | None, code: StudentCode, failures: dict[int, Problem]) -> str:
    """A sentence on the failed statement that should have defined a missing name, or ""."""
    for number, failure in failures.items():
        statement = code.statements[number]
        if error and error.kind == "NameError" and error.subject in statement.binds:
            where = f"{statement.filename}:{statement.line}"
            return f"{where} should define {error.subject}, but failed: {exception_text(failure)}"
    return ""


def load_notes(code: StudentCode, failures: dict[int, Problem]) -> list[str]:
    """Up to ten notes on files and top-level statements that were not run, or that failed."""
    notes = [f"{one.filename}:1 was not run: {one.unreadable}" for one in code.unreadable.values()]
    for statement in code.statements:
        if unparsed := statement.unparsed:
            version = unparsed.newer_python
            why = "it needs Python {}.{}".format(*version) if version else unparsed.message
            notes.append(f"{statement.filename}:{unparsed.line} was not run: {why}")
    scratch = [s for s in code.statements if s.role == "unused" and not (s.quiet or s.unparsed)]
    lessons = {cell.place for cell in code.submission.cells if cell.is_from_a_lesson}
    if scratch := [statement for statement in scratch if statement.filename not in lessons]:
        more = f", here and in {len(scratch) - 1} more places," if len(scratch) > 1 else ""
        notes.append(f"{scratch[0].place}: top-level code that no task needs{more} was not run.")
    for number, failure in sorted(failures.items()):
        statement = code.statements[number]
        notes.append(
            f"{statement.filename}:{statement.line}: this top-level code did not finish "
            f"({exception_text(failure)}). Whatever does not need it was graded as usual."
        )
    notes = list(dict.fromkeys(notes))
    return notes if len(notes) <= 10 else [*notes[:9], f"And {len(notes) - 9} more like these."]


def _broken_rule(rule: Problem) -> str:
    if rule.kind == "banned-call":
        return f"It calls {rule.subject}."
    if rule.kind == "changed-input":
        return f"After the call, {rule.subject} is no longer what was passed in."
    return "The call changed the state of np.random or of the random module."
