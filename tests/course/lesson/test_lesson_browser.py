import math
import shutil
from itertools import combinations, product

import pytest

playwright = pytest.importorskip("playwright.sync_api")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=["--no-sandbox"])


@pytest.fixture
def page(browser, solved_page):
    """Whatever a test does, the page must log nothing and ask for nothing."""
    page, events = browser.new_page(offline=True), []
    page.on("console", lambda message: events.append(message.text))
    page.on("pageerror", lambda error: events.append(str(error)))
    page.on("request", lambda request: events.append(request.url))
    page.goto(solved_page.as_uri())
    yield page
    page.close()
    assert [event for event in events if not event.startswith("data:")] == [solved_page.as_uri()]


def facts(lab):
    names, values = (lab.locator(tag).all_text_contents() for tag in ("dt", "dd"))
    return dict(zip(names, values, strict=True))


def test_every_picture_shows_and_the_page_fits_a_phone(page):
    images = page.evaluate("[...document.images].map(i => [i.naturalWidth, i.alt.length])")
    assert len(images) == 12
    assert all(width and description for width, description in images)
    assert page.get_by_text("bundled edition", exact=True).is_visible()
    page.set_viewport_size({"width": 400, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 400


def test_the_flowers_follow_the_keyboard(page):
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


def test_the_four_ways_to_treat_the_wines(page):
    lab, seen = page.locator("#wine_lab"), []
    gamma = lab.get_by_role("slider", name="γ")
    for way in lab.get_by_role("radio").all():
        way.check()
        seen.append((facts(lab)["Validation"], gamma.is_enabled()))
    assert seen == [("60.5%", False), ("73.3%", False), ("73.3%", False), ("79.0%", True)]
    gamma.press("End")
    assert (facts(lab)["Training"], facts(lab)["Validation"]) == ("87.9%", "71.0%")


def test_every_setting_shows_its_own_fit(page, solved):
    show = """([id, settings]) => settings.map(setting => {
        const form = document.querySelector(`#${id} form`);
        for (const name in setting) form.elements[name].value = setting[name];
        form.dispatchEvent(new Event("input"));
        return parseFloat([...form.querySelectorAll("dd")].at(-1).textContent);
    })"""
    flowers, wines = (solved.outcomes[name].findings.lab for name in ("flower_lab", "wine_lab"))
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
def test_text_keeps_its_size_and_no_two_rings_cross(page, width):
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
