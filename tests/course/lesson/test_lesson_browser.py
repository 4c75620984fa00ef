import json
import math
import shutil
from itertools import combinations, product

import pytest
import typer
from machine import CHROMIUM, needs_chromium

from grader.cli.lesson import lesson
from grader.course.syllabus import course as built_in
from grader.files import ROOT

playwright = pytest.importorskip("playwright.sync_api")
pytestmark = [pytest.mark.slow, needs_chromium]

# What sticks out of the window or of its own box, and the pictures that did not load.
CUT_OFF = """() => [...document.querySelectorAll("html, body *")].filter(e => {
    const box = e.getBoundingClientRect();
    if (!box.width || !e.checkVisibility()) return false;
    const hides = getComputedStyle(e).overflowX != "visible" && e.scrollWidth > e.clientWidth + 1;
    const outside = box.left < -0.5 || box.right > innerWidth + 0.5;
    const unseen = e.tagName == "IMG" && !(e.naturalWidth && e.alt);
    return hides || outside || e.scrollWidth > innerWidth || unseen;
}).map(e => e.outerHTML.slice(0, 150))"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The site of a student who has solved all that the labs use."""
    work, out = tmp_path_factory.mktemp("exercises"), tmp_path_factory.mktemp("lesson")
    for name in ("ex02_cross_validation", "ex09_margins", "ex10_kernels"):
        shutil.copy(built_in.solution_file(name), work)
    with pytest.raises(typer.Exit) as ended:
        lesson(work, out=out)
    assert ended.value.exit_code == 0
    return out


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=["--no-sandbox"])


@pytest.fixture(scope="module")
def page(browser, site):
    """Whatever the tests do, the pages must log nothing and ask for nothing outside the site."""
    page, events = browser.new_page(offline=True), []
    page.on("console", lambda message: events.append(message.text))
    page.on("pageerror", lambda error: events.append(str(error)))
    page.on("request", lambda request: events.append(request.url))
    yield page
    assert [event for event in events if not event.startswith(("data:", site.as_uri()))] == []


@pytest.fixture
def both_labs(page, site):
    page.goto((site / "lesson.html").as_uri())
    return page


def facts(lab):
    names, values = (lab.locator(tag).all_text_contents() for tag in ("dt", "dd"))
    return dict(zip(names, values, strict=True))


def sliders_redraw(lab):
    """Whether each of a lab's sliders, as it opens, changes both its picture and its figures."""

    def shown():
        return lab.locator("canvas").evaluate("canvas => canvas.toDataURL()"), facts(lab)

    changed = []
    for slider in lab.get_by_role("slider").all():
        before = shown()
        slider.press("Home")
        changed.append(all(old != new for old, new in zip(before, shown(), strict=True)))
        slider.press("End")
    return changed


@pytest.mark.parametrize("width", [360, 1280])
def test_the_whole_site_is_read_and_its_labs_work_with_nothing_cut_off(page, site, width):
    page.set_viewport_size({"width": width, "height": 700})
    page.goto((site / "index.html").as_uri())
    assert page.evaluate(CUT_OFF) == []
    page.get_by_role("link", name="The course").click()
    read, labs = [], {}
    while True:
        page.wait_for_load_state()
        read.append(name := page.url.rpartition("/")[2].removesuffix(".html"))
        assert page.evaluate(CUT_OFF) == [], name
        assert "<section" not in page.inner_text("article")
        if name != "lesson" and (lab := page.locator(".lab")).count():
            labs[name] = sliders_redraw(lab)
            assert page.locator(".tasks li.passed").count() == 4
        if not (following := page.locator("a[rel=next]")).count():
            break
        page.goto(following.evaluate("link => link.href"))
    assert read == ["README", *(n for n in built_in.exercise_names if n != "answers"), "lesson"]
    assert labs == {"ex09_margins": [True], "ex10_kernels": [True, True]}
    if width < 500:
        page.get_by_text("Contents").click()
    page.get_by_role("link", name="9. Margins").click()
    playwright.expect(page.locator("h1")).to_have_text("9. Margins")


def test_mathematics_is_drawn_and_fits_a_phone(page, site, tmp_path):
    course = shutil.copytree(ROOT / "examples" / "regression", tmp_path / "course")
    formula = r"L(w) = \frac12 \|w\|^2 + C \sum_{i=1}^n \max(0, 1 - y_i f(x_i)) + \lambda \|w\|_1"
    (course / "text" / "ex01_lines.md").write_text(f"$${formula}$$")
    (course / "empty").mkdir()
    with pytest.raises(typer.Exit):
        lesson(course / "empty", out=site / "other", course_folder=course)
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((site / "other" / "ex01_lines.html").as_uri())
    above, below = (part.bounding_box() for part in page.locator("mfrac > *").all())
    assert above["y"] + above["height"] < below["y"]
    assert page.evaluate(CUT_OFF) == []


def test_the_flowers_follow_the_keyboard(both_labs):
    page = both_labs
    lab = page.locator("#flower_lab")
    assert (facts(lab)["Band"], facts(lab)["Ringed"]) == ("0.71 cm", "26")
    slider = lab.get_by_role("slider", name="C")
    slider.press("End")
    assert slider.get_attribute("aria-valuetext") == "100"
    assert (facts(lab)["Band"], facts(lab)["Kept by the solver"]) == ("0.37 cm", "12")
    assert facts(lab)["Validation"] == f"{62 / 70:.1%}"
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("ArrowRight")
    assert facts(lab)["Validation"] == f"{53 / 70:.1%}"


def test_the_four_ways_to_treat_the_wines(both_labs):
    lab, seen = both_labs.locator("#wine_lab"), []
    gamma = lab.get_by_role("slider", name="γ")
    for way in lab.get_by_role("radio").all():
        way.check()
        seen.append((facts(lab)["Validation"], gamma.is_enabled()))
    assert seen == [("60.5%", False), ("73.3%", False), ("73.3%", False), ("79.0%", True)]
    gamma.press("End")
    assert (facts(lab)["Training"], facts(lab)["Validation"]) == ("87.9%", "71.0%")


def test_every_setting_shows_its_own_fit(both_labs):
    page = both_labs
    show = """([id, settings]) => settings.map(setting => {
        const form = document.querySelector(`#${id} form`);
        for (const name in setting) form.elements[name].value = setting[name];
        form.dispatchEvent(new Event("input"));
        return parseFloat([...form.querySelectorAll("dd")].at(-1).textContent);
    })"""
    flowers, wines = map(json.loads, page.locator(".lab form script").all_text_contents())
    cases = {
        "flower_lab": [
            ({"features": features, "C": i}, flowers[features]["fits"][i])
            for features, i in product(("petals", "sepals"), range(len(flowers["Cs"])))
        ],
        "wine_lab": [
            ({"way": way, "C": i, "gamma": j}, fit)
            for way, rows in wines["fits"].items()
            for i, row in enumerate(rows)
            for j, fit in enumerate(row)
        ],
    }
    for name, pairs in cases.items():
        drawing = page.locator(f"#{name} canvas")
        before = drawing.evaluate("canvas => canvas.toDataURL()")
        shown = page.evaluate(show, [name, [setting for setting, _ in pairs]])
        assert shown == pytest.approx([100 * fit["validation"] for _, fit in pairs], abs=0.06)
        assert drawing.evaluate("canvas => canvas.toDataURL()") != before


@pytest.mark.parametrize("width", [320, 1200])
def test_text_keeps_its_size_and_no_two_rings_cross(both_labs, width):
    page = both_labs
    page.set_viewport_size({"width": width, "height": 700})
    rings, letter = page.evaluate("""() => {
        const form = document.querySelector("#flower_lab form"), rings = [];
        const canvas = form.querySelector("canvas"), pen = canvas.getContext("2d");
        let circle = null;
        pen.beginPath = () => (circle = null);
        pen.arc = (x, y, radius) => (circle = [x, y, radius]);
        pen.stroke = () => circle && rings.push(circle);
        form.elements.C.value = 0;
        form.dispatchEvent(new Event("input"));
        const scale = (pen.getTransform().a * canvas.clientWidth) / canvas.width;
        return [rings, parseFloat(pen.font) * scale];
    }""")
    assert letter >= 13
    assert len(rings) > 50
    assert all(math.dist(a[:2], b[:2]) >= a[2] + b[2] for a, b in combinations(rings, 2))
    widest = "Math.max(...[...document.images].map(i => i.naturalWidth))"
    page.wait_for_function(f"{widest} {'<' if width < 500 else '>'} 600")
