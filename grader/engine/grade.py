"""Run a submission's tasks through their checks, and turn the runs into verdicts."""

from collections.abc import Sequence
from typing import Any

from grader.engine import explain
from grader.engine.casebook import Casebook
from grader.engine.cases import Case, Drawn, RealData
from grader.engine.diagnose import diagnose, is_constant
from grader.engine.expect import same
from grader.engine.faults import describe_fault
from grader.engine.result import TaskResult
from grader.engine.task import Check, Mistake, Run, Task
from grader.errors import GraderFault, UsageError
from grader.sandbox.program import Program
from grader.sandbox.protocol import Request, Runner, Stopped

Plan = list[tuple[Check, Case]]


def run_plan(runner: Runner, task: Task, plan: Plan) -> tuple[list[Run], list[str], str]:
    """The runs, the other tasks that were called, and the start of the output."""
    cases = [(check.driver, case.args) for check, case in plan]
    heavy = any(isinstance(check.cases, RealData) for check, _ in plan)
    reply = runner.run(Request(task.name, cases, task.bans, task.own_randomness, heavy))
    runs = [Run(*step, outcome) for step, outcome in zip(plan, reply.outcomes, strict=True)]
    return runs, reply.called, reply.output


class Reference:
    """The reference solutions. A difference that only they reveal is a hole in the checks."""

    def __init__(self, runner: Runner, digest: str, casebook: Casebook) -> None:
        self.runner, self.digest, self.casebook = runner, digest, casebook

    def compare(self, task: Task, runs: list[Run]) -> None:
        for check in task.checks:
            mine = [run for run in runs if run.check is check]
            key = f"reference {self.digest} {self.casebook.key(task, check)}"
            theirs = self.casebook.store.get(key, lambda: self._invariants(task, mine))  # noqa: B023
            for run, invariant in zip(mine, theirs, strict=True):
                if not same(task.invariant(run), invariant):
                    raise GraderFault(
                        f"The checks pass {task.name}, but on case {run.case.token} it differs "
                        "from the reference solution. One of the two is at fault."
                    )

    def _invariants(self, task: Task, like: list[Run]) -> list[Any]:
        request = Request(task.name, [(run.check.driver, run.case.args) for run in like])
        outcomes = self.runner.run(request).outcomes
        runs = [Run(r.check, r.case, outcome) for r, outcome in zip(like, outcomes, strict=True)]
        if any(run.failed for run in runs):
            raise GraderFault(f"The reference solution of {task.name} fails its own checks.")
        return [task.invariant(run) for run in runs]


class Grading:
    """One submission. Each task is graded when it is first asked for."""

    def __init__(
        self,
        course: Sequence[Task],
        program: Program,
        runner: Runner,
        casebook: Casebook,
        reference: Reference | None = None,
        shrink: bool = False,
    ) -> None:
        self.course = {task.name: task for task in course}
        self.program, self.runner, self.casebook = program, runner, casebook
        self.reference, self.shrink = reference, shrink
        self._results: dict[str, TaskResult] = {}

    def __getitem__(self, name: str) -> TaskResult:
        if name not in self._results:
            task = self.course[name]
            try:
                result = self._grade(task)
            except UsageError:
                raise
            except Exception as fault:
                result = blank_result(task)
                result.status, result.score = "ungraded", None
                result.headline = "Could not be graded: this is the grader's fault, not yours."
                result.detail = describe_fault(fault, task.declared)
            self._results[name] = result
        return self._results[name]

    def notes(self) -> list[str]:
        return explain.load_notes(self.program, self.runner.failures)

    def _grade(self, task: Task) -> TaskResult:
        result, home = blank_result(task), self.program.homes.get(task.name)
        if home is None:
            result.detail = f"{task.name} was not found in {task.exercise}.py."
            return result
        result.file, result.line = home.filename, home.line
        if home.broken:
            explain.explain_broken(result, home.broken)
        elif not home.stub:
            first = TaskResult(**vars(result))
            self._examine(task, first)
            # What no known mistake explains may be the doing of another file's code.
            unexplained = first.status in ("failed", "error") and not first.mistake
            if not (unexplained and not first.blocked_by and self.runner.forget(task.name)):
                return first
            self._examine(task, result)
        return result

    def _examine(self, task: Task, result: TaskResult) -> None:
        runs: list[Run] = []
        called: set[str] = set()
        for heavy in (False, True):
            checks = [check for check in task.checks if isinstance(check.cases, RealData) == heavy]
            if not checks or any(run.failed for run in runs):
                continue
            plan = [(check, case) for check in checks for case in self.casebook.cases(task, check)]
            try:
                more, names, output = run_plan(self.runner, task, plan)
            except Stopped as stopped:
                self._score(task, runs, result)
                explain.explain_stop(result, stopped)
                if stopped.case in range(len(plan)) and task.kind != "question":
                    explain.explain_case(result, task, *plan[stopped.case or 0])
                self._blame(task, result, {*stopped.called})
                return
            runs += more
            called.update(names)
            result.output = result.output or output
        self._score(task, runs, result)
        if any(run.failed for run in runs):
            self._fail(task, runs, called, result)
            return
        if self.reference and task.kind != "question":
            self.reference.compare(task, runs)
        result.status, result.headline, result.detail = "passed", "Passed.", task.praise
        for check in task.checks:
            if isinstance(check.cases, RealData):
                values = [run.value for run in runs if run.check is check]
                result.figures = result.figures | check.cases.figures(values)

    def _score(self, task: Task, runs: list[Run], result: TaskResult) -> None:
        passed = {run.check for run in runs} - {run.check for run in runs if run.failed}
        cheats = any(run.broke and run.broke.kind == "banned-call" for run in runs)
        if cheats or (len(passed) < len(task.checks) and task.returns and is_constant(runs)):
            passed = set()
        result.checks = {check.title: check in passed for check in task.checks}
        result.score = round(task.points * len(passed) / len(task.checks), 2)

    def _fail(self, task: Task, runs: list[Run], called: set[str], result: TaskResult) -> None:
        errors = [run.error for run in runs if run.error]
        unwritten = len(errors) == len(runs) and {e.kind for e in errors} == {"NotImplementedError"}
        called |= {
            error.subject
            for error in errors
            if error.subject and (error.kind == "NameError" or "'exercises." in error.message)
        }
        culprit = self._culprit(task, called)
        if not culprit and (unwritten or runs[0].unanswered):
            return
        diagnosis = None if culprit else diagnose(task, runs)
        mistake, proof = diagnosis or (None, [run for run in runs if run.failed])
        run = self._simplest(task, proof, mistake, runs)
        because = explain.missing_because(run.error, self.program, self.runner.failures)
        result.status = "error" if run.error and not (run.broke or culprit) else "failed"
        explain.explain_run(result, task, run, mistake, because)
        self._blame(task, result, called)

    def _simplest(
        self, task: Task, proof: list[Run], mistake: Mistake | None, runs: list[Run]
    ) -> Run:
        """A worked example if one fails, as they were chosen to teach; else a drawn case."""
        best = min(proof, key=lambda run: (isinstance(run.check.cases, Drawn), runs.index(run)))
        if not (self.shrink and isinstance(best.check.cases, Drawn)):
            return best
        tried: dict[str, Run] = {}

        def fails(case: Case) -> bool:
            try:
                (run,), _, _ = run_plan(self.runner, task, [(best.check, case)])
            except Stopped:
                return False
            tried[case.token] = run
            return run.failed and (not mistake or run in mistake.evidence([*runs, run]))

        case = self.casebook.shrunk(task, best.check, fails)
        return tried[case.token] if case else best

    def _culprit(self, task: Task, called: set[str]) -> TaskResult | None:
        """The first earlier task that this one calls and that does not pass."""
        for name in self.course:
            if name == task.name:
                break
            if name in called and self[name].status != "passed":
                return self[name]
        return None

    def _blame(self, task: Task, result: TaskResult, called: set[str]) -> None:
        if not (culprit := self._culprit(task, called)):
            return
        state = "is not done yet" if culprit.status == "todo" else "does not pass yet"
        first = culprit.blocked_by or culprit.task
        result.blocked_by, result.picture = first, None
        result.headline = f"Fix {first} first."
        result.detail = (
            f"{task.name} calls {culprit.task} ({culprit.exercise}.py), which {state}, "
            "so it cannot be judged on its own."
        )
        home = self.program.homes[task.name]
        result.file, result.line, result.case, result.try_it = home.filename, home.line, None, None


def blank_result(task: Task) -> TaskResult:
    headline = "Not answered yet." if task.kind == "question" else "Not done yet."
    return TaskResult(task.name, task.exercise, task.kind, "todo", 0, task.points, None, headline)
