"""A plot is judged by what its axes hold, however it was drawn."""

# ruff: noqa: E501

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from grader.calling import wire
from grader.calling.call import Call
from grader.calling.plotting import draw
from grader.calling.protocol import Outcome
from grader.engine.cases import Case, Examples
from grader.engine.run import Check, Run
from grader.errors import GraderFault
from grader.scheme import same_plot

NAMES = {"plt": plt, "np": np, "pd": pd, "Figure": Figure}
NAMES["s"] = pd.Series([5, 3, 4], ["b", "a", "c"])
NAMES["years"] = pd.Series([5, 3, 4], [2021, 2022, 2023])
NAMES["df"] = pd.DataFrame(
    {"x": [1, 2, 4, 3.5], "y": [2, 1, 7, 3], "z": [0, 5, 1, 1], "g": [*"aabb"]}
)
NAMES["t"] = pd.Series([1, 4, 2], pd.date_range("2020-01-31", periods=3, freq="ME"))
NAMES["many"] = pd.Series(np.arange(30) ** 2, [f"n{n}" for n in range(30)])

BARS, LINE, POINTS = "plt.bar(s.index, s)", "plt.plot(df.x, df.y)", "plt.scatter(df.x, df.y)"
HIST = "plt.hist(df.y, bins=4)"
TWO = "plt.plot(df.x, df.y, label='y'); plt.plot(df.x, df.z, label='z'); plt.legend()"
GROUPS = "[plt.scatter(d.x, d.y, label=g) for g, d in df.groupby('g')]; plt.legend()"
FIT = f"{POINTS}; plt.plot(df.x, 2 * df.x + 1)"
PAIR = "f, (a, b) = plt.subplots(1, 2); a.plot(df.x, df.y); b.hist(df.y)"
LABELS = {"xlabel": "Mass (g)", "title": True}
LABELLED = f"{LINE}; plt.xlabel('Mass (g)'); plt.title('A')"


def panels(code, parameters=""):
    names = dict(NAMES)
    exec(f"def plot({parameters}):\n    {code}", names)
    return draw(Call(names["plot"]))


def complaint(solution, code, options=None, parameters=""):
    judge = same_plot(**options or {}).defined_by(lambda: panels(solution))
    value = wire.decode(wire.encode(panels(code, parameters)))
    return Run(Check("", Examples(Case()), judge, ""), Case(), Outcome(value)).wrong


@pytest.fixture(autouse=True, scope="module")
def offscreen():
    plt.switch_backend("agg")


@pytest.mark.parametrize(
    ("solution", "code", "options"),
    [
        (BARS, "return s.sort_values().plot.bar(color='red', width=0.3)", {}),
        (BARS, "plt.bar([0, 2, 4], s.values); plt.xticks([0, 2, 4], s.index); plt.show()", {}),
        (BARS, "a = Figure().subplots(); [a.bar(k, v) for k, v in s.items()]", {"bar_order": True}),
        ("plt.bar(years.index, years)", "years.plot(kind='bar'); plt.axhline(4)", {}),
        ("s.plot.barh()", "plt.barh(s.index, s)", {"bar_order": True}),
        (LINE, "df.plot(x='x', y='y', marker='o'); plt.show(); plt.close()", {}),
        (LINE, f"{LINE}; {POINTS}; plt.savefig('unwritten.png'); plt.clf()", {}),
        (POINTS, "plt.figure(); df[::-1].plot.scatter('x', 'y', c='z')", {}),
        (POINTS, "plt.plot(df.x, df.y, 'o')", {}),
        (HIST, "df.hist('y', bins=4, rwidth=0.8)", {}),
        (HIST, "plt.hist(df.y, 4, histtype='step')", {}),
        (HIST, "plt.stairs(*np.histogram(df.y, 4))", {}),
        (TWO, "df.plot(x='x', y=['z', 'y'])", {"legend": True}),
        (TWO, "plt.plot(df.x, df[['y', 'z']]); plt.legend(['Y', 'Z'])", {"legend": True}),
        (GROUPS, "p = plt.scatter(df.x, df.y, c=[0, 0, 1, 1]); plt.legend(p.legend_elements()[0], 'ab')", {"legend": True}),
        (FIT, f"{POINTS}; x = np.linspace(1, 4); plt.plot(x, 2 * x + 1)", {}),
        (f"{LINE}; plt.axhline(3)", f"{LINE}; plt.hlines(3, 0, 9)", {}),
        ("plt.plot(t.index, t)", "t.plot()", {}),
        ("plt.plot(many.index, many)", "many.plot()", {}),
        ("plt.boxplot([df.y, df.z], tick_labels=['y', 'z'])", "df[['z', 'y']].plot.box()", {}),
        ("plt.pie(s, labels=s.index)", "s.sort_values().plot.pie()", {}),
        ("plt.imshow(df[['x', 'y']])", "plt.pcolormesh(df[['x', 'y']]); plt.gca().invert_yaxis()", {}),
        (PAIR, "plt.subplot(122); plt.hist(df.y); plt.subplot(121); plt.plot(df.x, df.y)", {}),
        (LABELLED, "df.plot('x', 'y', xlabel='mass [g]').figure.suptitle('Mine')", LABELS),
    ],
)  # fmt: skip
def test_the_same_plot_passes(solution, code, options):
    assert complaint(solution, code, options) is None


@pytest.mark.parametrize(
    ("solution", "code", "options", "words"),
    [
        (BARS, "plt.figure()", {}, "Nothing is drawn"),
        (BARS, "plt.bar(sorted(s.index), s)", {}, "a bar at '"),
        (BARS, "plt.bar(range(3), s)", {}, "a bar at 0"),
        (BARS, "s.plot.barh()", {}, "shows horizontal bars"),
        (BARS, "s.head(2).plot.bar()", {}, "2, and not 3"),
        (BARS, "s.sort_index().plot.bar()", {"bar_order": True}, "another order"),
        (LINE, "plt.plot(df.y, df.x)", {}, "changed places"),
        (LINE, "df.sort_values('x').plot('x', 'y')", {}, "wrong order"),
        (LINE, "df.plot(x='x')", {}, "2, and not 1"),
        (LINE, "plt.semilogy(df.x, df.y)", {}, "log y axis"),
        (POINTS, LINE, {}, "should show points"),
        (POINTS, "plt.scatter(df.x, df.y + 0.001)", {}, "a point where"),
        (HIST, "plt.hist(df.y, 4, density=True)", {}, "that reaches"),
        (TWO, "plt.plot(df.x, df[['y', 'z']]); plt.legend(['z', 'y'])", {"legend": True}, "other data"),
        (TWO, "plt.plot(df.x, df[['y', 'z']])", {"legend": True}, "no legend"),
        (FIT, f"{POINTS}; plt.plot(df.x, 2 * df.x)", {}, "right points"),
        (f"{LINE}; plt.axhline(3)", f"{LINE}; plt.axvline(3)", {}, "reference line"),
        ("plt.boxplot(df.y)", "plt.boxplot(df.z)", {}, "median 1"),
        ("plt.pie(s, labels=s.index)", "plt.pie(s, labels=sorted(s.index))", {}, "slice"),
        ("plt.imshow(np.eye(2))", "plt.imshow(np.eye(2), origin='lower')", {}, "other values"),
        (PAIR, f"{LINE}; plt.hist(df.y)", {}, "1 set of axes"),
        (LABELLED, f"{LINE}; plt.xlabel('Mass (kg)'); plt.title('A')", LABELS, "'Mass (g)'"),
        (LABELLED, f"{LINE}; plt.xlabel('Mass (g)'); plt.show(); plt.title('A')", LABELS, "no title"),
    ],
)  # fmt: skip
def test_another_plot_fails_and_is_told_why(solution, code, options, words):
    assert words in str(complaint(solution, code, options))


def test_a_function_that_takes_axes_is_given_some():
    assert complaint(BARS, "s.plot.bar(ax=ax)", parameters="ax") is None
    assert not plt.get_fignums()


@pytest.mark.parametrize(
    ("solution", "options"),
    [("pass", {}), ("plt.contour(np.eye(3))", {}), (LINE, {"title": True})],
)
def test_a_solution_that_cannot_judge_is_the_authors_fault(solution, options):
    with pytest.raises(GraderFault):
        complaint(solution, solution, options)
