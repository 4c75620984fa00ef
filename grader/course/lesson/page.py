"""A rerun as figures.json, as one HTML page, and as a few lines of text."""

import json
from base64 import b64encode
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import FileSystemLoader

from grader.course.figures import FIGURES
from grader.course.lesson.part import Outcome
from grader.course.lesson.rerun import LESSONS, Rerun
from grader.files import write_atomically
from grader.report import html
from grader.safe_text import safe_text

FORMAT = 1


def figures(run: Rerun) -> dict[str, dict[str, Any]]:
    """`computed` and `agrees` are None for a figure whose part did not run."""
    return {
        name: _entry(run, outcome, name)
        for outcome in run.outcomes.values()
        for name in outcome.part.figures
    }


def _entry(run: Rerun, outcome: Outcome, name: str) -> dict[str, Any]:
    figure, computed, agrees, note = FIGURES[name], None, None, outcome.reason
    if outcome.status == "done":
        computed = np.asarray(outcome.findings.figures[name]).tolist()
        agrees = figure.agrees(computed)
        if figure._replace(slack=0).agrees(computed):
            note = "same"
        elif _of_another_split(run, name):
            note = "differs: the bundled data is split another way"
        elif outcome.part.on_grid and not run.full:
            note = "differs: a smaller grid"
        else:
            note = "differs: another of the tied winners" if outcome.part.ties else "differs"
    return {
        "format": FORMAT,
        "title": figure.title,
        "computed": computed,
        "lesson": figure.value,
        "agrees": agrees,
        "note": note,
        "edition": run.edition,
        "full": run.full,
    }


def _of_another_split(run: Rerun, name: str) -> bool:
    return FIGURES[name].splice and run.edition != "lesson"


def page(run: Rerun, source: str) -> str:
    """`source` says whose functions ran."""
    folders = [Path(file).with_name("templates") for file in (__file__, html.__file__)]
    environment = html.environment.overlay(loader=FileSystemLoader(folders))
    text = environment.get_template("lesson.html").render(
        title=f"The lessons, rerun with {source}",
        run=run,
        lessons=LESSONS,
        figures=figures(run),
        of_another_split=lambda name: _of_another_split(run, name),
        shown=lambda name, value: _shown(value, FIGURES[name].digits),
        base64=lambda content: b64encode(content).decode(),
        rounded=_rounded,
    )
    return safe_text(text)


def write(run: Rerun, out: Path, source: str) -> Path:
    """Write both files, and return the page's path."""
    write_atomically(out / "figures.json", json.dumps(figures(run), indent=1) + "\n")
    write_atomically(out / "lesson.html", page(run, source))
    return out / "lesson.html"


def summary(run: Rerun) -> str:
    rest = [outcome for outcome in run.outcomes.values() if outcome.status != "done"]
    stopped = [f"{o.part.title} stopped. {o.reason}" for o in rest if o.status == "stopped"]
    locked = [f"Next: {o.part.title}. {o.reason}" for o in rest if o.status == "locked"]
    lines = [f"{len(run.outcomes) - len(rest)} of {len(run.outcomes)} parts ran."]
    if any(o.part.lab and o.status == "done" for o in run.outcomes.values()) and rest:
        lines.append("The labs are among them: their sliders work before you write any code.")
    return "\n".join(lines + _agreement(run) + stopped + locked[:1])


def _agreement(run: Rerun) -> list[str]:
    """Only like is compared with like: a figure of another split or grid is no failure."""
    comparable, others = [], 0
    for outcome in run.outcomes.values():
        for name in outcome.part.figures if outcome.status == "done" else ():
            agrees = FIGURES[name].agrees(outcome.findings.figures[name])
            smaller_grid = outcome.part.on_grid and not run.full
            if _of_another_split(run, name) or (smaller_grid and not agrees):
                others += 1
            else:
                comparable.append(agrees)
    lines = []
    if comparable:
        lines.append(f"{sum(comparable)} of {len(comparable)} figures match the published ones.")
    if others:
        cause = "the whole grids (--full)"
        if run.edition != "lesson":
            cause = "another split of splice (`foldwise data fetch`)"
        lines.append(f"Not compared: {others} that were published for {cause}.")
    return lines


def _shown(value: Any, digits: int) -> str:
    if np.ndim(value):
        separator = "; " if np.ndim(value) > 1 else ", "
        return separator.join(_shown(item, digits) for item in value)
    # A mean of exactly 0.8415 must not be rounded down by its float noise.
    return "–" if value is None else f"{value + 1e-12:.{digits}f}"


def _rounded(value: Any) -> Any:
    """Plain data, with no more digits than the labs can show."""
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_rounded(item) for item in value]
    return np.round(value, 4).tolist()
