"""Run a submission's tasks through their checks, and turn the runs into verdicts."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile

import numpy as np

from grader.calling.protocol import Problem, Reply, Request, Runner, Stopped
from grader.engine.cases import Case, Drawn, RealData
from grader.engine.checking import explain
from grader.engine.checking.behaviour import behaviour
from grader.engine.checking.casebook import Casebook
from grader.engine.checking.flags import add_flags
from grader.engine.checking.memorised import is_memorised
from grader.engine.checking.quoting import add_source
from grader.engine.checking.reference import Reference
from grader.engine.checking.written_answers import add_written_answer
from grader.engine.diagnosis.diagnose import Diagnosis, diagnose, is_constant
from grader.engine.diagnosis.general_mistakes import CONSTANT, MEMORISED, UNQUOTED_ANSWER
from grader.engine.result import TaskResult
from grader.engine.rubric import NO_ATTEMPT
from grader.engine.scheme_errors import describe_fault
from grader.engine.task import RAISING, Check, Mistake, Run, Task
from grader.engine.wrong_models import WrongModels
from grader.errors import GraderFault, UsageError
from grader.source.argument_use import share_read
from grader.source.namesakes import modules_with_namesake
from grader.source.student_code import StudentCode

Step = tuple[Check, Case]


def request_for(task: Task, plan: list[Step]) -> Request:
    """What to ask a worker, to have the task called on each case."""
    cases = [(check.driver, case.args) for check, case in plan]
    heavy = any(isinstance(check.cases, RealData) for check, _ in plan)
    seeds = [case.token for _, case in plan]
    return Request(task.name, cases, task.bans, task.own_randomness, heavy, seeds=seeds)


def run_plan(runner: Runner, task: Task, plan: list[Step]) -> tuple[list[Run], Reply]:
    """Call the task on each case, and judge what comes back."""
    reply = runner.run(request_for(task, plan))
    return [Run(*step, outcome) for step, outcome in zip(plan, reply.outcomes, strict=True)], reply


@dataclass
class Examination:
    """What the checks found out about one task. The score in `result` is that of the checks."""

    task: Task
    result: TaskResult
    runs: list[Run] = field(default_factory=list)  # none are kept once it has passed
    stopped: Stopped | None = None
    first_failure: Step | None = None
    diagnosis: Diagnosis | None = None
    shown: Run | None = None  # the failure that the message is about
    culprits: list[str] = field(default_factory=list)  # earlier tasks that it calls, and that fail
    relies_on: list[str] = field(default_factory=list)  # those that it calls, and that pass
    memorised: bool = False  # it is a table of the public cases' answers, and earns nothing
    withheld: bool = False  # it has several answers, and earns nothing until a person decides


class Grading:
    """The verdicts on one submission, by task name. Each is reached when first asked for."""

    def __init__(
        self,
        tasks: Sequence[Task],
        code: StudentCode,
        runner: Runner,
        casebook: Casebook,
        reference: Reference | None = None,
        shrink: bool = False,
    ) -> None:
        self.tasks = {task.name: task for task in tasks}
        self.code, self.runner, self.casebook = code, runner, casebook
        self.reference, self.shrink = reference, shrink
        self.choices: list[str] = []  # which of several files was graded
        self.choice_flags: dict[str, list[str]] = {}  # the same, for the tasks that it flags
        self._found: dict[str, Examination] = {}
        self._verdict_on: Callable[[str], TaskResult] = self.__getitem__
        self._supplied: Collection[str] = ()
        self._helpers: Collection[str] = ()

    def __getitem__(self, name: str) -> TaskResult:
        return self.examination(name).result

    def examination(self, name: str) -> Examination:
        """The task's verdict with its runs. It is computed once."""
        if name not in self._found:
            task = self.tasks[name]
            try:
                self._found[name] = self.examine(task)
                errors = [run.error for run in self._found[name].runs if run.error]
                add_flags(self._found[name].result, self.code, self.runner.failures, errors)
                add_source(self._found[name].result, self.code)
            except UsageError:
                raise
            except Exception as fault:
                self._found[name] = Examination(task, fault_result(task, fault))
        return self._found[name]

    def withhold(self, name: str, reason: str) -> None:
        """Fail a question that has several answers, with `reason` as its flag."""
        task, definition = self.tasks[name], self.code.definitions[name]
        result = replace(blank_result(task), status="failed", flags=[reason])
        result.file, result.line = definition.filename, definition.line
        result.headline, result.detail = "There is more than one answer.", "Hand in only one."
        self._found[name] = Examination(task, result, withheld=True)

    def find_smaller_case(self, name: str) -> None:
        """Examine a task again, and this time shrink the case that it fails on."""
        if name in self._found and self._found[name].withheld:
            return
        self._found.pop(name, None)
        shrink, self.shrink = self.shrink, True
        try:
            self.examination(name)
        finally:
            self.shrink = shrink

    def using(
        self, runner: Runner, supplied: Collection[str] = (), helpers: Collection[str] = ()
    ) -> "Grading":
        """A grading of the same submission in another runner.

        The `supplied` tasks count as right, and functions with the names in `helpers` count as
        mere helpers. Verdicts on other tasks still come from this grading.
        """
        other = Grading(list(self.tasks.values()), self.code, runner, self.casebook)
        other._verdict_on, other._supplied = self._verdict_on, supplied
        other._helpers = helpers
        return other

    def is_helper(self, name: str, module: str) -> bool:
        """Whether this module's function `name` only shares its name with the task."""
        return name in self._helpers or module in modules_with_namesake(self.code, name)

    def notes(self) -> list[str]:
        """Notes on the whole submission: which files count, and what was not run."""
        return self.choices + explain.load_notes(self.code, self.runner.failures)

    def plans(self, task: Task) -> Iterator[list[Step]]:
        """The cases to run, in up to two lists: the small ones, and then those on real data."""
        for heavy in (False, True):
            checks = [check for check in task.checks if isinstance(check.cases, RealData) == heavy]
            if checks:
                yield [
                    (check, case) for check in checks for case in self.casebook.cases(task, check)
                ]

    def examine(self, task: Task) -> Examination:
        """Run the task's checks afresh. The result has no flags yet."""
        result, definition = blank_result(task), self.code.definitions.get(task.name)
        if task.writing:
            others = [one.name for one in self.tasks.values() if one.writing and one is not task]
            add_written_answer(result, task.writing, self.code.submission, others)
            return Examination(task, result)
        if definition is None:
            in_cells = {source.form for source in self.code.submission.sources} == {"cell"}
            place = "the notebook" if in_cells else f"{task.exercise}.py"
            result.detail = f"{task.name} was not found in {place}."
            return Examination(task, result)
        result.file, result.line = definition.filename, definition.line
        if definition.unreadable:
            explain.explain_unreadable(result, definition.unreadable)
        elif definition.unparsed:
            explain.explain_unparsed(result, definition.unparsed)
        elif definition.stub and task.starter:
            result.detail, result.starter = task.starter, True
        if not definition.runs:
            return Examination(task, result)
        found = self._run_checks(Examination(task, replace(result)))
        # A failure with no known cause may come from what another task left in the worker.
        unexplained = found.result.status in ("failed", "error") and not found.diagnosis
        if unexplained and not found.culprits and self.runner.forget(task.name):
            return self._run_checks(Examination(task, result))
        return found

    def _run_checks(self, found: Examination) -> Examination:
        task, result, runs = found.task, found.result, found.runs
        called: set[str] = set()
        for plan in self.plans(task):
            try:
                more, reply = run_plan(self.runner, task, plan)
            except Stopped as stopped:
                return self._explain_stop(found, plan, stopped)
            runs += more
            called.update(reply.called)
            result.output = result.output or reply.output
            if any(run.failed for run in runs):
                found.first_failure = next((run.check, run.case) for run in runs if run.failed)
                found.memorised = is_memorised(task, runs, self.casebook, partial(self.rerun, task))
                self._score(task, [] if found.memorised else runs, result)
                self._explain_failure(found, called)
                return found
        self._score(task, runs, result)
        if self.reference and task.kind != "question":
            self.reference.compare(task, runs)
        remarks = [run.remark for run in runs if run.remark and not run.check.hidden]
        result.status, result.headline, result.has_remarks = "passed", "Passed.", bool(remarks)
        result.detail = "\n".join(filter(None, [*remarks, task.praise]))
        for check in task.checks:
            if isinstance(check.cases, RealData):
                values = [run.value for run in runs if run.check is check]
                result.figures = result.figures | check.cases.figures(values)
        return Examination(task, result)

    def _explain_stop(self, found: Examination, plan: list[Step], stopped: Stopped) -> Examination:
        task, result = found.task, found.result
        self._score(task, [run for run in found.runs if run.check not in dict(plan)], result)
        explain.explain_stop(result, stopped)
        found.stopped, found.first_failure = stopped, plan[0]
        if stopped.case in range(len(plan)) and task.kind != "question":
            found.first_failure = plan[stopped.case or 0]
            explain.explain_case(result, task, *found.first_failure)
        found.culprits = self._culprits(task, {*stopped.called})
        self._blame(found)
        return found

    def _score(self, task: Task, runs: list[Run], result: TaskResult) -> None:
        """Record in `result` which checks pass, and their share of the points."""
        passed = {run.check for run in runs} - {run.check for run in runs if run.failed}
        cheats = any(run.broke and run.broke.kind == "banned-call" for run in runs)
        # Code that raises whatever it is given passes a check for an exception by luck.
        only_raises = all(run.error or run.check.driver == RAISING for run in runs)
        is_idle = len(passed) < len(task.checks) and task.returns and is_constant(runs)
        if cheats or is_idle or (only_raises and any(run.error for run in runs)):
            passed = set()
        failed = {check.title for check in task.checks if check not in passed}
        result.checks = {check.title: check.title not in failed for check in task.checks}
        share = sum(result.checks.values()) / max(len(result.checks), 1)
        result.score = round(task.points * share, 2)

    def _explain_failure(self, found: Examination, called: set[str]) -> None:
        """Diagnose the failing runs, and write the message into `found.result`."""
        task, result, runs = found.task, found.result, found.runs
        errors = [run.error for run in runs if run.error]
        unwritten = len(errors) == len(runs) and {e.kind for e in errors} == {"NotImplementedError"}
        called |= self._missing(task, errors) | self.code.tasks_built_on(task.name)
        found.culprits = self._culprits(task, called)
        if not found.culprits and (unwritten or runs[0].unanswered):
            return
        found.relies_on = [
            name for name in self._earlier(task, called) if name not in found.culprits
        ]
        diagnosis = None if found.culprits else diagnose(task, runs, partial(self.rerun, task))
        diagnosis = diagnosis and diagnosis.without(self._implausible(task, diagnosis))
        if found.memorised:
            diagnosis = Diagnosis([MEMORISED], [run for run in runs if run.failed], True)
            found.first_failure = None  # a table has no fault that a repair should look for
        if task.kind == "question" and errors and self._is_bare_word(task.name):
            diagnosis = Diagnosis([UNQUOTED_ANSWER], runs, True)
        found.diagnosis = diagnosis
        mistakes = diagnosis.mistakes if diagnosis else []
        proof = diagnosis.proof if diagnosis else [run for run in runs if run.failed]
        with np.errstate(all="ignore"):
            run = found.shown = self._simplest(task, proof, mistakes, runs)
        because = explain.missing_because(run.error, self.code, self.runner.failures)
        result.status = "error" if run.error and not (run.broke or found.culprits) else "failed"
        quoted = explain.quote_line(run.error, self.code)
        explain.explain_run(result, task, run, mistakes, "\n".join(filter(None, [quoted, because])))
        if task.is_variable and not (run.error or run.broke):
            explain.place_variable(result, self.code)
        result.behaviour = behaviour(runs)
        self._blame(found)

    def _is_bare_word(self, answer: str) -> bool:
        """Whether the statement that gives this answer calls nothing, and uses an unknown name."""
        return any(
            failure.kind == "NameError" and answer in statement.binds and not statement.calls
            for number, failure in self.runner.failures.items()
            for statement in [self.code.statements[number]]
        )

    def _implausible(self, task: Task, diagnosis: Diagnosis) -> list[Mistake]:
        """The mistakes not to name, given how much of its arguments the code reads."""
        if not (read := share_read(self.code.readable, task.name)):
            return []
        first, *others = diagnosis.mistakes
        is_plain = diagnosis.complete and not others and first.keeps != NO_ATTEMPT
        # Several mistakes together, or a part of one, match many a piece of nonsense.
        doubted = task.mistakes if read < 0.5 and not is_plain else []
        return [*doubted, CONSTANT]  # it reads an argument, which then cancels out

    def rerun(self, task: Task, plan: list[Step]) -> list[Run]:
        """The runs of these cases, or none if the code had to be stopped."""
        try:
            return run_plan(self.runner, task, plan)[0] if plan else []
        except Stopped:
            return []

    def _missing(self, task: Task, errors: list[Problem]) -> set[str]:
        """The names that a task looked for in the student's own code, and that are not there."""
        needed, definitions = self.code.needed_by(task.name), self.code.definitions
        problems = [*errors, *(self.runner.failures.get(one.number) for one in needed)]
        # An import may be renamed, or inside a function, and then no exception has the name.
        imported = {
            one.name
            for statement in needed
            for one in statement.imports
            if one.name in self.tasks
            and one.module.rpartition(".")[2] == self.tasks[one.name].exercise
            and (one.name not in definitions or definitions[one.name].unparsed)
        }
        undefined = {one.subject for one in problems if one and one.subject and one.undefined}
        return undefined | imported if errors else set()

    def _simplest(
        self, task: Task, proof: list[Run], mistakes: list[Mistake], runs: list[Run]
    ) -> Run:
        """The failing run to show: a worked example if there is one, or else a drawn case, shrunk.

        It must illustrate the first mistake, so a run that a later one explains is passed over.
        """
        proof = sorted(proof, key=lambda run: (isinstance(run.check.cases, Drawn), runs.index(run)))
        proof = [run for run in proof if not run.check.hidden] or proof
        later = [one.evidence for one in mistakes[1:] if isinstance(one.evidence, WrongModels)]
        small = (run for run in proof if later and not isinstance(run.check.cases, RealData))
        best = next((run for run in small if not any(one([run]) for one in later)), proof[0])
        if not (self.shrink and isinstance(best.check.cases, Drawn)):
            return best
        tried: dict[str, Run] = {}

        def fails(case: Case) -> bool:
            try:
                (run,), _ = run_plan(self.runner, task, [(best.check, case)])
            except Stopped:
                return False
            tried[case.token] = run
            return run.failed and (not mistakes or run in mistakes[0].evidence([*runs, run]))

        case = self.casebook.shrunk(task, best.check, fails)
        return tried[case.token] if case else best

    def _before(self, task: Task) -> Iterator[str]:
        return takewhile(lambda name: name != task.name, self.tasks)

    def _earlier(self, task: Task, called: set[str]) -> list[str]:
        """The student's own earlier tasks among those that are called, in the course's order."""
        names = (n for n in self._before(task) if n in called and n not in self._supplied)
        return [name for name in names if not self._reaches_only_helpers(task, name)]

    def _reaches_only_helpers(self, task: Task, name: str) -> bool:
        """Whether every function called `name` that the task uses is a helper, and no task."""
        needed = self.code.needed_by(task.name)
        modules = {s.module for s in needed if name in s.bindings and not s.imports}
        return bool(modules) and all(self.is_helper(name, module) for module in modules)

    def _culprits(self, task: Task, called: set[str]) -> list[str]:
        """The earlier tasks that are called and do not pass."""
        return [n for n in self._earlier(task, called) if self._verdict_on(n).status != "passed"]

    def _blame(self, found: Examination) -> None:
        """If an earlier task is at fault, replace the message with "Fix that first"."""
        if not found.culprits:
            return
        task, result, culprit = found.task, found.result, self._verdict_on(found.culprits[0])
        state = "is not done yet" if culprit.status == "todo" else "does not pass yet"
        first = culprit.blocked_by or culprit.task
        result.blocked_by, result.picture, result.behaviour = first, None, None
        result.headline = f"Fix {first} first."
        file = f"{culprit.exercise}.py"
        where = f" ({file})" * (culprit.file or file).endswith(file)  # a notebook has no such file
        verb = "uses" if self.tasks[culprit.task].is_variable else "calls"
        result.detail = (
            f"{task.name} {verb} {culprit.task}{where}, which {state}, "
            "so it cannot be judged on its own."
        )
        definition = self.code.definitions[task.name]
        result.file, result.line, result.case, result.try_it = (
            definition.filename,
            definition.line,
            None,
            None,
        )


def fault_result(task: Task, fault: Exception) -> TaskResult:
    """The result of a task on which the grader itself failed. Its score is None, never 0."""
    result = blank_result(task)
    result.status, result.score, result.grader_fault = "ungraded", None, True
    result.headline = "Could not be graded: this is the grader's fault, not yours."
    known = isinstance(fault, GraderFault)
    result.detail = str(fault) if known else describe_fault(fault, task.declared)
    return result


def blank_result(task: Task) -> TaskResult:
    """The result of a task that is not done yet."""
    headline = "Not answered yet." if task.kind in ("question", "written") else "Not done yet."
    result = TaskResult(task.name, task.exercise, task.kind, "todo", 0, task.points, None, headline)
    result.has_experiment, result.part = task.has_experiment, task.part
    result.has_hints = bool(task.hints)
    return result
