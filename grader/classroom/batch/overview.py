"""class.html: how the class did, what to teach again, and whom to look at."""

import statistics
from collections import Counter
from collections.abc import Sequence

from grader.classroom.batch.tally import Change, Tally
from grader.classroom.roster import file_stem
from grader.report.html import render

_BINS = 10


def class_page(tally: Tally, changes: Sequence[Change], notes: Sequence[str], footer: str) -> str:
    summaries = tally.summaries
    scores = [one.score for one in summaries if one.score is not None]
    bins = Counter(min(int(round(s / tally.max_score * _BINS, 9)), _BINS - 1) for s in scores)
    concerned = [one for one in summaries if one.concerns]
    return render(
        "class.html",
        title="Foldwise class report",
        tally=tally,
        count=len(summaries),
        graded=len(scores),
        mean=statistics.fmean(scores) if scores else None,
        median=statistics.median(scores) if scores else None,
        bins=[bins[number] for number in range(_BINS)],
        concerned=sorted(concerned, key=lambda one: one.score is not None),
        noted=[one for one in summaries if one.notes],
        moved=[change for change in changes if change.column == "score"],
        notes=notes,
        footer=footer,
        stem=file_stem,
    )
