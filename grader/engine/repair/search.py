"""Search for the fewest edits that make a student's own code pass every check.

All single edits are tried first. The few that make most progress are then edited again, and the
best of those once more.
"""

import ast
import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from statistics import fmean
from typing import Any, Generic

from grader.engine.checking.explain import exception_text
from grader.engine.checking.verdicts import Examination, Grading
from grader.engine.repair.candidates import Candidate, Place, Repair, as_written
from grader.engine.repair.oracle import Attempt, Oracle, P
from grader.engine.repair.trials import Trials
from grader.source.edits import borrowed, edits_of
from grader.source.edits.edit import Edit, Odds, unshared
from grader.source.edits.function import Clues, Function
from grader.source.edits.kept_work import keeps_most
from grader.source.student_code import StudentCode

# The bounds count candidates and their work, and never seconds, so that load cannot change a mark.
# For the first, second and third edit: the candidates that are edited, the edits of each, and the
# work after which the search goes on to the next.
ROUNDS = ((1, 1500, 2_500_000), (8, 300, 4_500_000), (4, 200, 5_300_000))
MAX_BORROWED = 200
MAX_CUED = 6  # edits that an exception points at are tried whatever they cost
_SHORTLIST = 32  # candidates of a round that meet every probe
_BATCH_WORK = 40_000
_SIDE_WORK = 300_000  # for the shortlist, and for the borrowed edits of one candidate

Offer = tuple[Place, Function, Edit]


def find_repair(
    found: Examination, grading: Grading, most: int, solutions: StudentCode | None = None
) -> Repair | None:
    """The smallest repair of up to `most` edits that the search finds, or None.

    With `solutions`, a piece of the right answer may be put in, and counts as two edits.
    """
    name, code = found.task.name, grading.code
    most_edits = found.task.most_edits
    if not found.first_failure or (most_edits == 0 and found.result.status != "error"):
        return None
    try:
        original = as_written(grading, name)
        if not original.trees:
            return None
        outside = names_by_module(code)
        search = Search(original, Trials(found, grading, original), outside, most_edits)
        return search.run(most, borrowed.material(solutions, name) if solutions else None)
    except RecursionError:  # an expression is nested too deeply to edit
        return None


def names_by_module(code: StudentCode) -> dict[str, set[str]]:
    """The names that each of the student's modules defines."""
    return {module: {n for s in run for n in s.bindings} for module, run in code.modules.items()}


class Search(Generic[P]):
    """One search. `outside` holds the names that each module defines, and `most_edits` may lower
    the number of edits that are tried."""

    def __init__(
        self,
        original: Candidate,
        oracle: Oracle[P],
        outside: Mapping[str, Collection[str]],
        most_edits: int | None = None,
    ) -> None:
        self.original, self.oracle, self.outside = original, oracle, outside
        self.left = sys.maxsize if most_edits is None else most_edits
        self.seen = {original.key}
        self.parents: dict[Candidate, Candidate] = {}
        self.lines = {
            node.lineno
            for tree in original.trees.values()
            for node in ast.walk(tree)
            if isinstance(node, ast.stmt) and node is not tree
        }

    def run(self, most: int, material: borrowed.Material | None = None) -> Repair | None:
        """The first repair of up to `most` edits, or None."""
        oracle, borrow = self.oracle, partial(self._borrowed_edits, material)
        earlier: list[Candidate] = []
        tried = [self.original]
        for number, (width, count, work) in enumerate(ROUNDS[:most]):
            beam = self._most_promising(tried, width, number > 1) if number else tried
            tried = []
            for place, parent in enumerate(beam):
                until = oracle.work + (work - oracle.work) * 2 // (len(beam) - place + 1)
                if mended := self._try(parent, self._own_edits, count, until, tried):
                    return Repair(mended.edits)
            # With one edit allowed, a borrowed piece can still show where the fault is.
            for parent in (earlier if most > 1 else beam)[:2] if material else ():
                if mended := self._try(parent, borrow, MAX_BORROWED, oracle.work + _SIDE_WORK, []):
                    return Repair(mended.edits)
            earlier = beam
        return None

    def _try(
        self,
        parent: Candidate,
        offers: Callable[[Candidate, Attempt], Iterable[Offer]],
        count: int,
        until: int,
        tried: list[Candidate],
    ) -> Candidate | None:
        """Try edits of `parent`, and add them to `tried`. Returns the first that is a repair."""
        oracle = self.oracle
        if parent.edits and not (oracle.work < until and oracle.can_go_on and self.left > 0):
            return None
        order, attempts = self._probes_for(parent), oracle.known(parent)
        failure = next((attempts[one] for one in order if not attempts[one].passed), None)
        if failure is None:
            return None
        candidates, size, done = islice(self._made(parent, offers(parent, failure)), count), 1, 0
        while oracle.can_go_on and (batch := list(islice(candidates, size))):
            is_cued = done < MAX_CUED and batch[0].doubt == Odds.CUED and failure.error
            if (oracle.work > until or self.left <= 0) and not is_cued:
                break
            before, self.left, done = oracle.work, self.left - len(batch), done + len(batch)
            tried += batch
            survivors = oracle.passing(batch, order)
            affordable = _BATCH_WORK * len(batch) // (oracle.work - before + 1)
            size = max(1, min(4 * size, 64, affordable, self.left))
            while survivors and oracle.can_go_on:
                candidate = survivors.pop(0)
                if self._is_own_work(candidate):
                    if oracle.passes_every_check(candidate):
                        return candidate
                    kept = (one for one in order if one in oracle.probes)
                    order = [*dict.fromkeys([*kept, *oracle.probes])]
                    survivors = oracle.passing(survivors, order)
        return None

    def _is_own_work(self, candidate: Candidate) -> bool:
        """Whether the edited functions are mostly the student's, as a repair must be."""
        before = [self.original.trees[place] for place in candidate.rewrites]
        return keeps_most(before, [candidate.trees[place] for place in candidate.rewrites])

    def _probes_for(self, parent: Candidate) -> list[P]:
        """The probes in the order that rules out most edits of `parent` for the least work."""
        self.oracle.run([(parent, probe) for probe in self.oracle.probes])
        known = self.oracle.known(parent)
        failing = [probe for probe in known if not known[probe].passed]
        passing = [probe for probe in known if known[probe].passed]
        order = [*failing[:1], *passing[:1], *failing[1:], *passing[1:]]
        return sorted(order, key=self.oracle.is_heavy)

    def _made(self, parent: Candidate, offers: Iterable[Offer]) -> Iterator[Candidate]:
        for offer in offers:
            if (candidate := parent.edited(*offer)) and candidate.key not in self.seen:
                self.seen.add(candidate.key)
                self.parents[candidate] = parent
                yield candidate

    def _functions(self, parent: Candidate, failure: Attempt) -> Iterator[tuple[Place, Function]]:
        error, trace = failure.error, failure.trace
        is_raised = error is not None and error.kind != "OutOfBounds"
        for place, tree in parent.trees.items():
            clues = Clues(
                exception_text(error) if error and is_raised else "",
                (error.line if error and is_raised else 0) or trace.last,
                trace.variables,
                failure.complaint,
                self.outside.get(place.module, ()),
            )
            yield place, Function(unshared(tree), clues)

    def _own_edits(self, parent: Candidate, failure: Attempt) -> Iterator[Offer]:
        """The edits of lines that the failing run came to, likeliest first.

        A line is more suspect if it raised, or if no passing run came to it.
        """
        ran = failure.trace.lines_run
        ranked: list[tuple[Any, ...]] = []
        cleared = [one.trace.lines_run for one in self.oracle.known(parent).values() if one.passed]
        for place, function in self._functions(parent, failure):
            for edit in edits_of(function):
                touched = [function.statement_of(node) for node, _ in edit.changes]
                if ran and not any(_was_run(statement, ran) for statement in touched):
                    continue
                first = touched[0]
                is_simple = not hasattr(first, "body") or first is not edit.changes[0][0]
                raised = is_simple and function.raised_at(edit.changes[0][0])
                is_suspect = bool(cleared) and not any(_was_run(first, one) for one in cleared)
                rank = edit.odds - bool(edit.odds) * (0.75 * raised + 0.2 * is_suspect)
                ranked.append((rank, len(ranked), (place, function, edit)))
        return (entry[-1] for entry in sorted(ranked))

    def _borrowed_edits(
        self, material: borrowed.Material | None, parent: Candidate, failure: Attempt
    ) -> Iterator[Offer]:
        for place, function in self._functions(parent, failure):
            for edit in borrowed.edits(function, place.name, material) if material else ():
                yield place, function, edit

    def _most_promising(
        self, tried: list[Candidate], width: int, is_strict: bool
    ) -> list[Candidate]:
        """The candidates that have come nearest to passing, each with results of its own.

        If `is_strict`, their last edit must have brought them nearer, or cured an exception.
        """
        oracle, alike = self.oracle, Counter[tuple[bytes, ...]]()
        shortlist: list[Candidate] = []
        for candidate in sorted(filter(self._differs, tried), key=self._promise, reverse=True):
            alike[results := self._results(candidate)] += 1
            if alike[results] <= 3 and self._is_own_work(candidate):
                shortlist.append(candidate)
                if len(shortlist) == _SHORTLIST:
                    break
        limit = oracle.work + _SIDE_WORK
        for probe in oracle.probes:
            if oracle.work < limit and not oracle.is_heavy(probe):
                oracle.run([(candidate, probe) for candidate in shortlist])
        best: dict[tuple[bytes, ...], Candidate] = {}
        for candidate in sorted(shortlist, key=self._promise, reverse=True):
            best.setdefault(self._results(candidate), candidate)
        return [one for one in best.values() if not is_strict or self._has_gained(one)][:width]

    def _has_gained(self, candidate: Candidate) -> bool:
        parent = self.parents[candidate]
        before, after = self.oracle.known(parent), self.oracle.known(candidate)
        gains = [after[one].closeness - before[one].closeness for one in after if one in before]
        return candidate.doubt == parent.doubt or sum(gains) > 0.05 * len(gains)

    def _results(self, candidate: Candidate) -> tuple[bytes, ...]:
        return tuple(attempt.digest for attempt in self.oracle.known(candidate).values())

    def _differs(self, candidate: Candidate) -> bool:
        """Whether the last edit changed what happens on a probe that failed."""
        before, after = (self.oracle.known(one) for one in (self.parents[candidate], candidate))
        return any(
            not before[probe].passed and before[probe].digest != after[probe].digest
            for probe in after.keys() & before.keys()
        )

    def _promise(self, candidate: Candidate) -> float:
        """How near a candidate has come, with credit for running on and for likely edits."""
        parent = self.parents[candidate]
        before, after = self.oracle.known(parent), self.oracle.known(candidate)
        near = fmean(attempt.closeness for attempt in after.values())
        ran = set().union(*(attempt.trace.lines_run for attempt in after.values()))
        results = {attempt.digest for attempt in after.values() if not attempt.error}
        is_constant = len(results) == 1 and len(after) > 2
        cured = any(before[probe].error for probe in after if probe in before)
        is_cure = cured and candidate.doubt == parent.doubt
        reach = len(ran & self.lines) / max(len(self.lines), 1)
        return near + 0.4 * reach + 0.25 * is_cure - 0.15 * is_constant - 0.05 * candidate.doubt


def _was_run(statement: ast.stmt, lines: frozenset[int]) -> bool:
    return not lines.isdisjoint(range(statement.lineno, (statement.end_lineno or 0) + 1))
