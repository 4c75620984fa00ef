"""From a verdict to a mark: run follow-through and the search for a repair, then the rubric."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any

from grader.calling.protocol import Runner
from grader.engine.checking.verdicts import Examination, Grading, fault_result
from grader.engine.marking.faulty_lines import pointing_at
from grader.engine.marking.slips_and_shares import (
    Share,
    is_doubtful,
    named_mistakes,
    repair_share,
    share_of,
    useful_sizes,
)
from grader.engine.repair.candidates import Repair
from grader.engine.repair.search import find_repair
from grader.engine.repair.syntax_errors import broken_statement, fixed_versions
from grader.engine.repair.variable_repair import can_be_repaired, find_variable_repair
from grader.engine.result import TaskResult
from grader.engine.rubric import LARGEST_REPAIR, MISSED_IDEA, Rule
from grader.errors import GraderFault, UsageError
from grader.source.argument_use import only_fills_a_shape
from grader.source.namesakes import may_be_namesake
from grader.source.student_code import StudentCode
from grader.submission import Submission

# Opens a new worker for the task that is named, with right versions of some earlier ones in it.
OpenRunner = Callable[[str, Sequence[str]], AbstractContextManager[Runner]]


class Marker(Grading):
    """Gives partial marks. It uses workers of its own, so it cannot change a verdict.

    `open_version` gives a marker for an edited copy of the submission. `solutions` gives None in
    a copy that has none, and `can_supply` is then false.
    """

    def __init__(
        self,
        *grading: Any,
        rule: Rule,
        open_runner: OpenRunner,
        open_version: Callable[[Submission], AbstractContextManager["Marker"]],
        solutions: Callable[[], StudentCode | None],
        can_supply: bool,
    ) -> None:
        super().__init__(*grading)
        self.rule, self.open_runner, self.can_supply = rule, open_runner, can_supply
        self.open_version, self.solutions = open_version, solutions
        self.largest_repair = LARGEST_REPAIR
        self._may_edit = rule.marking == "rubric"
        self._marked: dict[str, TaskResult] = {}

    def provisional(self, name: str) -> TaskResult:
        """The verdict, with the mark that it earns before anything more is run."""
        found = self.examination(name)
        return _with_mark(found.result, self._share(found))

    def named(self, name: str) -> TaskResult:
        """The verdict with its final names. Quicker than `marked`, whose mark may be higher."""
        found, result = self.examination(name), self.provisional(name)
        if not (found.culprits or is_doubtful(found)):
            return result
        self.largest_repair = 1
        return self.marked(name)

    def marked(self, name: str) -> TaskResult:
        """The verdict with its final mark."""
        if not self.is_provisional(name):
            return self.provisional(name)
        if name not in self._marked:
            found = self.examination(name)
            try:
                result = self._dependent_mark(found) if found.culprits else self._own_mark(found)
            except UsageError:
                raise
            except Exception as fault:
                # The fault may quote what the code returned, which may be a supplied solution.
                hidden = (found.culprits or found.relies_on) and not isinstance(fault, GraderFault)
                told = GraderFault(f"{type(fault).__name__} in a check.") if hidden else fault
                result = fault_result(found.task, told)
            self._marked[name] = result
        return self._marked[name]

    def is_provisional(self, name: str) -> bool:
        """Whether follow-through or the search for a repair could change this task's result."""
        found = self.examination(name)
        if found.task.kind == "question" or found.result.score is None:
            return False
        if self.rule.marking == "checks":  # it adds no partial marks, but right work loses none
            if found.culprits:
                earlier = map(self.marked, found.culprits)
                return all(one.supplied and one.score == one.max_score for one in earlier)
            return self._may_be_misfit(found) and _has_right_form(found)
        if found.culprits:
            return self.can_supply
        return self._may_be_repaired(found) or self._may_be_misfit(found) or self._is_broken(found)

    def _own_mark(self, found: Examination) -> TaskResult:
        """The mark of a task whose failure is not due to a failing earlier one."""
        if self._is_broken(found):
            return self._with_syntax_fixed(found)
        if self._may_be_misfit(found) and self._passes_with_right_versions(found):
            return self._as_misfit(found)
        if self._may_be_repaired(found):
            return self._with_repair(found)
        return self.provisional(found.task.name)

    def _may_be_misfit(self, found: Examination) -> bool:
        """Whether the failure may come from the form in which a passing earlier task returns.

        That task may give a list where this one expects an array, or numbers with fewer digits.
        """
        return self.can_supply and bool(found.relies_on)

    def _as_misfit(self, found: Examination) -> TaskResult:
        """The result of a task that passes only with the course's versions of passing ones.

        Where its results differ only in value, no checks of either task show a fault to charge.
        """
        earlier, result = " and ".join(found.relies_on), found.result
        reason = f"it passes with the course's own {earlier}"
        if not _has_right_form(found):
            most = self.rule.repair_share(found.task.name, 1)
            reason += f", but cannot use what yours returns, which keeps {most:.0%}"
            result = _with_mark(result, Share(most, reason, "misfit"))
        else:
            result = _with_mark(result, Share(1, reason, "misfit"))
            result.mistake, result.mistakes = None, []
            result.headline = f"Look at the type and precision of what {earlier} returns."
            result.detail = str(found.shown.wrong or "") if found.shown else ""
        return replace(result, supplied=found.relies_on)

    def _passes_with_right_versions(self, found: Examination) -> bool:
        """Whether the task passes with the course's versions of the earlier ones that it calls."""
        with self.open_runner(found.task.name, found.relies_on) as runner:
            grading = self.using(runner, found.relies_on)
            trial = grading.rerun(found.task, [found.first_failure] if found.first_failure else [])
            if not trial or trial[0].failed:
                return False
            return grading.examine(found.task).result.status == "passed"

    def _with_repair(self, found: Examination, helpers: Sequence[str] = ()) -> TaskResult:
        """The result after the search for a repair, with its line if there is one."""
        with self.open_runner(found.task.name, ()) as runner:
            repair = self._find_repair(found, self.using(runner, (), helpers))
        result = _with_mark(found.result, self._share(found, repair))
        if found.diagnosis and not named_mistakes(found, repair):
            result.mistake, result.mistakes = None, []
            result.headline = "There is a slip in the code."
            result.detail = str(found.shown.wrong or "") if found.shown else ""
        return pointing_at(repair, result, _is_placed(found)) if repair else result

    def _find_repair(self, found: Examination, grading: Grading) -> Repair | None:
        if found.task.is_variable:
            return find_variable_repair(found, grading)
        # One edit is tried even where it cannot raise the mark, to find the faulty line.
        most = min(max(useful_sizes(found, self.rule), default=1), self.largest_repair)
        return find_repair(
            found, grading, most, self.solutions() if self.largest_repair > 1 else None
        )

    def _is_broken(self, found: Examination) -> bool:
        """Whether the task fails, with a syntax error in it or a helper that may be repaired."""
        is_failing = found.result.status in ("failed", "error")
        return (
            self._may_edit
            and is_failing
            and broken_statement(self.code, found.task.name) is not None
        )

    def _with_syntax_fixed(self, found: Examination) -> TaskResult:
        """The mark of the best version that parses, less one edit's worth for each fix."""
        name, best = found.task.name, None
        for version, fixes in fixed_versions(self.code, name, self.largest_repair):
            with self.open_version(version) as marker:
                runs = marker.examination(name).runs
                rank = marker.provisional(name).score or 0, -sum(run.failed for run in runs)
            if best is None or rank > best[0]:
                best = rank, version, fixes
            if rank[0] == found.task.points:
                break
        if best is None:
            return self.provisional(name)
        _, version, fixes = best
        with self.open_version(version) as marker:
            marker.largest_repair = self.largest_repair - fixes.size
            fixed = marker.marked(name)
        if fixed.score is None:
            return fixed if fixed.grader_fault else self.provisional(name)
        repair = Repair((*fixes.edits, *fixed.repair))
        if fixed.score == fixed.max_score or fixed.basis == "slip":
            share = repair_share(name, self.rule, repair)
        else:
            kept, least = (
                fixed.score / fixed.max_score,
                self.rule.repair_share(name, LARGEST_REPAIR),
            )
            value = max(kept - least * fixes.size, min(kept, least))
            reason = f"it has a syntax error, and with that fixed it would earn {fixed.score:g}"
            share = Share(value, reason, fixed.basis)
        result = _with_mark(found.result, max(share, self._share(found), key=lambda one: one.value))
        is_whole = fixed.slip or fixed.score == fixed.max_score
        return pointing_at(repair, result) if is_whole else result

    def _dependent_mark(self, found: Examination) -> TaskResult:
        """The mark of a task that calls earlier ones which fail.

        A function in another exercise's file may be the earlier task, or a helper of that name.
        It is taken for the task only if putting in a right version earns more.
        """
        result = self._follow_through(found)
        helpers = [name for name in found.culprits if may_be_namesake(self.code, name)]
        if not helpers or result.score == result.max_score:
            return result
        with self.open_runner(found.task.name, ()) as runner:
            own = self.using(runner, (), helpers).examine(found.task)
        for told in ("flags", "source", "source_file", "source_line", "helpers"):
            setattr(own.result, told, getattr(found.result, told))
        if own.culprits:
            kept = self._follow_through(own, helpers)
        elif self._may_be_repaired(own):
            kept = self._with_repair(own, helpers)
        else:
            kept = _with_mark(own.result, self._share(own))
        return max(kept, result, key=lambda one: one.score or 0)

    def _follow_through(self, found: Examination, helpers: Sequence[str] = ()) -> TaskResult:
        """The mark that the task earns with right versions of the earlier tasks that it calls.

        The student's code can read those, so nothing that it prints, returns or raises beside
        them is kept, and their worker serves no other task.
        """
        supplied: list[str] = []
        again, repair = found, None
        # Each run may get further, and come to another task that is missing.
        while again.culprits:
            supplied += again.culprits
            with self.open_runner(found.task.name, supplied) as runner:
                grading = self.using(runner, supplied, helpers)
                again = grading.examine(found.task)
                if not again.culprits and self._may_be_repaired(again):
                    repair = self._find_repair(again, grading)
        share = self._share(again, repair)
        named = named_mistakes(again, repair)
        own = " ".join(mistake.headline for mistake in named)
        put_in = f"with a right {' and '.join(supplied)} put in"
        result = _with_mark(found.result, share._replace(reason=f"{put_in}, {share.reason}"))
        result.follow_through_mistakes = [mistake.id for mistake in named]
        result.repair = [*repair.edits] if repair else []
        return replace(result, supplied=supplied, why=f"{result.why} {own}".strip())

    def _may_be_repaired(self, found: Examination) -> bool:
        """Whether there is a failure for which a repair could give a mark or a line."""
        is_asleep = found.stopped and found.stopped.cause == "waiting"
        cheats = any(run.broke and run.broke.kind == "banned-call" for run in found.runs)
        is_failing = found.result.status in ("failed", "error", "timeout") and found.first_failure
        is_settled = _is_placed(found) and not (
            is_doubtful(found) or useful_sizes(found, self.rule)
        )
        is_editable = self._may_edit and (not found.task.is_variable or can_be_repaired(found))
        return bool(is_failing) and is_editable and not (is_asleep or cheats or is_settled)

    def _share(self, found: Examination, repair: Repair | None = None) -> Share:
        """The share by the rubric, or 0 for a constant that happens to show a named mistake.

        It says so where this copy cannot do follow-through.
        """
        share = share_of(found, self.rule, repair)
        is_least = share.basis in ("mistake", "attempt") and 0 < share.value <= MISSED_IDEA.share
        if is_least and only_fills_a_shape(self.code.readable, found.task.name):
            return Share(0, "the result does not depend on the values that it is given")
        if found.culprits and not self.can_supply and self.rule.marking == "rubric":
            higher = f"the marked grade can be higher, as it puts in a right {found.culprits[0]}"
            return share._replace(reason=f"{share.reason} here; {higher}")
        return share


def _has_right_form(found: Examination) -> bool:
    """Whether every call kept the rules and gave the kind of result that is asked for."""
    return not any(run.unreadable or run.broke for run in found.runs)


def _is_placed(found: Examination) -> bool:
    """Whether the judge knows the faulty line, as it does for a fit on the wrong rows."""
    return bool(found.shown and found.shown.wrong and found.shown.wrong.line)


def _with_mark(result: TaskResult, share: Share) -> TaskResult:
    """A copy of `result` with the score of this share, and the line that explains it."""
    if result.score is None:
        return replace(result)
    score = round(result.max_score * share.value, 2)
    why = f"{score:g} of {result.max_score:g}: {share.reason}."
    return replace(result, score=score, why=why, basis=share.basis)
