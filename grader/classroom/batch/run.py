"""One run over a class: read, grade what has changed, write, report."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from grader.classroom.batch.exports import Exports, fill_nbgrader, nbgrader_course
from grader.classroom.batch.job import OUR_FAULT, Graders, Job, this_build
from grader.classroom.batch.output import OWN_NAMES, Output
from grader.classroom.batch.overview import class_page
from grader.classroom.batch.pool import Pool
from grader.classroom.batch.tally import Change, Tally
from grader.classroom.config import Config
from grader.classroom.roster import Roster, Student
from grader.engine.course import Course
from grader.engine.result import Result
from grader.errors import GraderFault, UsageError
from grader.files import write_atomically
from grader.intake import Refused
from grader.sandbox.launcher import why_unconfined
from grader.sandbox.submission import Submission
from grader.session import Session, Settings, read_solutions


@dataclass(frozen=True)
class Plan:
    """`submissions` is the path that `roster` was found in."""

    submissions: Path
    roster: Roster
    out: Path
    config: Config
    exports: Exports = field(default_factory=Exports)
    jobs: int = 1
    scheduler: str | None = None
    confined: bool = True


class Batch:
    """`say` hears what the instructor must know, and `advance` of each finished student."""

    def __init__(
        self, plan: Plan, say: Callable[[str], None], advance: Callable[[], None] = lambda: None
    ) -> None:
        self.plan, self.say, self.advance = plan, say, advance
        _keep_inputs_apart(plan)
        if plan.confined and not plan.scheduler:
            require_confinement()
        downloads = filter(None, (plan.exports.canvas, plan.exports.moodle))
        secrets = [plan.submissions, plan.roster.root, plan.out, *downloads]
        self.settings = plan.config.settings(plan.confined, secrets)
        self.session = Session(plan.config.settings(confined=False))  # it never runs any code
        build = this_build(self.settings)
        terms = {"config": plan.config.table(), "build": build, "confined": plan.confined}
        self.output, self.tally = Output(plan.out, terms), Tally(self.session.tasks)
        self.reused = 0
        self.changes: list[Change] = []
        # A wrong export is refused now, and not after an hour of grading.
        plan.exports.filled({s.id: None for s in plan.roster.students}, self.tally.max_score)

    def run(self) -> None:
        with self.output.held():
            jobs = self._jobs()
            if first := next(jobs, None):
                with closing(self._graders()) as graders:
                    self._rehearse(graders)
                    for student, outcome in graders.map(chain([first], jobs)):
                        if isinstance(outcome, GraderFault):
                            outcome = self.session.refusal(f"{outcome} {OUR_FAULT}")
                        self._record(student, outcome)
            self._report()

    def _jobs(self) -> Iterator[tuple[Student, Job]]:
        """The students who need grading. The others are recorded on the way."""
        for student in self.plan.roster.students:
            try:
                submission = read_student(self.session.course, student)
            except Refused as reason:
                self._record(student, self.session.refusal(str(reason)))
                continue
            if earlier := self.output.reusable(student, submission.digest):
                self.reused += 1
                self._record(student, earlier, new=False)
            else:
                yield student, Job(submission)

    def _graders(self) -> Graders:
        if self.plan.scheduler:
            return _cluster(self.plan.scheduler, self.settings, self.say)
        return Pool(self.settings, self.plan.jobs)

    def _rehearse(self, graders: Graders) -> None:
        """Grade the reference solutions first, an exercise a job.

        The lanes share out the cases to compute, where with students each would compute them
        all. And limits that would fail a right answer are found before they fail one.
        """
        if not (solutions := read_solutions(self.session.course)):
            return
        exercises = defaultdict(list)
        for task in self.session.tasks:
            exercises[task.exercise].append(task.name)
        jobs = [(name, Job(solutions, tuple(tasks))) for name, tasks in exercises.items()]
        for _, outcome in graders.map(jobs):
            if isinstance(outcome, GraderFault):
                raise outcome
            for verdict in outcome.tasks:
                problem = f"The reference solution of {verdict.task} does not pass"
                if verdict.status in ("timeout", "error") and self.plan.config.path:
                    raise UsageError(
                        f"{problem}. {verdict.headline} Raise the limits in "
                        f"{self.plan.config.path}: they would fail right answers."
                    )
                if verdict.status not in ("passed", "todo"):
                    raise GraderFault(f"{problem}, so grading has not begun.\n{verdict.message}")

    def _record(self, student: Student, result: Result, new: bool = True) -> None:
        if new:
            self.output.write_result(student, result)
        self.output.write_feedback(student, result)
        self.tally.add(student, result)
        self.advance()

    def _report(self) -> None:
        plan, output, tally = self.plan, self.output, self.tally
        notes = [*plan.roster.notes]
        if not plan.confined:
            notes.append("Student code ran without confinement.")
        if gone := output.strangers(plan.roster.students):
            notes.append(f"No longer among the submissions, so not graded: {', '.join(gone)}.")
        self.changes = list(tally.changes(output.last_marks()))
        output.write_table("grades.csv", tally.grade_rows())
        output.write_table("changes.csv", [Change._fields, *self.changes])
        scores = {one.student.id: one.score for one in tally.summaries}
        notes += plan.exports.write(plan.out, scores, tally.max_score)
        data = f", {plan.config.edition} edition of the data" * bool(plan.config.edition)
        footer = f"Foldwise {self.session.course.version}{data}."
        write_atomically(plan.out / "class.html", class_page(tally, self.changes, notes, footer))
        for note in notes:
            self.say(note)
        if folder := nbgrader_course(plan.roster):
            for note in fill_nbgrader(self.session.course, folder, plan.roster, output):
                self.say(note)
        output.write_marks(tally.columns, tally.marks())


def read_student(course: Course, student: Student) -> Submission:
    """Raises `Refused` also where there is no code: a wrong upload is not a zero."""
    try:
        submission = student.read(course.exercise_names)
    except Refused:
        raise
    except Exception as error:  # one submission never stops the others
        raise Refused(f"The submission could not be read ({error!r}). {OUR_FAULT}") from error
    if not submission.sources:
        raise Refused(" ".join(reversed(submission.notes)))
    return submission


def require_confinement() -> None:
    if reason := why_unconfined():
        raise UsageError(
            f"Student code cannot be confined here: {reason}. Grade on Linux, or add "
            "--unconfined to let it run with your own access to files and the network."
        )


def _keep_inputs_apart(plan: Plan) -> None:
    out, course = plan.out.resolve(), nbgrader_course(plan.roster)
    submissions = (course / "submitted" if course else plan.submissions).resolve()
    if out.is_relative_to(submissions) or out == course:
        raise UsageError(f"--out {plan.out} is inside the submissions. Choose a folder outside.")
    for path in filter(None, (submissions, plan.exports.canvas, plan.exports.moodle)):
        if any(path.resolve().is_relative_to(out / name) for name in OWN_NAMES):
            raise UsageError(f"{path} is where the results go. Move it, or choose another --out.")


def _cluster(address: str, settings: Settings, say: Callable[[str], None]) -> Graders:
    try:
        from grader.classroom.batch.cluster import Cluster
    except ImportError as error:
        raise UsageError(f"--scheduler needs Foldwise's `cluster` extra: {error}.") from error
    return Cluster(address, settings, say)
