"""The whole site, opened from the disk with no server and no network."""

import subprocess

import nbformat
import pytest
from playwright.sync_api import expect
from support.browser import BIN, keep_offline

from svmcourse.paths import NOTEBOOKS


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([BIN / "svmcourse", "site", folder], check=True, timeout=600)
    return folder


@pytest.fixture
def visit(page, site):
    outside, errors = keep_offline(page), []
    page.on("pageerror", lambda error: errors.append(error))
    yield lambda name: page.goto((site / f"{name}.html").as_uri())
    assert outside == errors == []


def test_every_lesson_has_its_pictures_and_its_mathematics(page, visit):
    for path in sorted(NOTEBOOKS.glob("[0-9]*.ipynb")):
        visit(path.stem)
        page.evaluate("MathJax.startup.promise.then(() => true)")
        assert page.locator(".math").count() == page.locator(".math mjx-container").count() > 0
        assert page.locator("[data-mjx-error], mjx-container [fill=red]").count() == 0, path.name
        outputs = [o for cell in nbformat.read(path, 4).cells for o in cell.get("outputs", [])]
        loaded = page.locator("article img").evaluate_all("all => all.filter(i => i.naturalWidth)")
        assert len(loaded) == sum("image/png" in o.get("data", {}) for o in outputs), path.name


@pytest.mark.parametrize(
    ("name", "index", "data", "last"),
    [
        ("live_demo", 0, "very noisy", "100"),
        ("live_demo", 1, "very noisy", "12.8"),
        ("live_demo", 2, "very noisy", "10"),
        ("05_soft_margin", 0, "all four", "100"),
        ("11_c_and_sigma", 0, "very noisy", "12.8"),
        ("11_c_and_sigma", 1, "all four", "10"),
    ],
)
def test_a_sweep_slides_and_changes_its_data(page, visit, name, index, data, last):
    visit(name)
    sweep = page.locator(".svm-sweep").nth(index)
    expect(sweep.get_by_label(data, exact=True)).to_be_checked()
    pictures = {sweep.locator("img").screenshot()}
    for control, key in (("[type=range]", "End"), (":checked", "ArrowLeft")):
        sweep.locator(control).press(key)
        sweep.locator("img").evaluate("image => image.decode()")
        pictures.add(sweep.locator("img").screenshot())
    expect(sweep.locator("output")).to_have_text(last)
    assert len(pictures) == 3


def test_a_sweep_follows_a_drag_and_plays(page, visit):
    visit("live_demo")
    sweep = page.locator(".svm-sweep").last
    slider = sweep.get_by_role("slider")
    slider.drag_to(slider, source_position={"x": 8, "y": 8}, target_position={"x": 210, "y": 8})
    expect(sweep.locator("output")).to_have_text("5")
    sweep.get_by_role("button").click()
    expect(sweep.locator("output")).to_have_text("10")


def test_solutions_and_quiz_answers_unfold(page, visit):
    visit("05_soft_margin")
    for summary, inside in (("Solution", "def "), ("Exactly on the margin", "no slack is needed")):
        fold = page.locator("details", has=page.get_by_text(summary, exact=True)).first
        assert inside not in fold.inner_text()
        fold.locator("summary").click()
        assert inside in fold.inner_text()


def test_search_leads_to_a_lesson(page, visit):
    visit("index")
    page.get_by_placeholder("Search").fill("slack")
    page.keyboard.press("Enter")
    page.locator("#search-results a[href^='05_soft_margin']").first.click()
    expect(page.locator("article h1")).to_contain_text("The soft margin")
