"""The manual keeps up with the library, the lessons and its own pages."""

import inspect
import re
from pathlib import Path

import nbformat
import pytest

import svmlib

ROOT = Path(__file__).parents[2]
README, DOCS = ROOT / "README.md", ROOT / "docs"
PAGES = [README, *sorted(DOCS.glob("*.md"))]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
PUBLIC = {name: thing for name, thing in vars(svmlib).items() if callable(thing) and name[0] != "_"}


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def links(page):
    return re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def defaults(function):
    return [(p.name, p.kind, p.default) for p in inspect.signature(function).parameters.values()]


@pytest.mark.parametrize("name", PUBLIC)
def test_the_reference_gives_each_public_name_with_its_true_defaults(name):
    thing, text = PUBLIC[name], prose(DOCS / "reference.md")
    if thing is svmlib.Kernel or (isinstance(thing, type) and issubclass(thing, Exception)):
        assert f"`{name}`" in text
        return
    written = re.search(rf"`{name}\(([^`]*)\)`", text)
    assert written
    documented = defaults(eval(f"lambda {written[1]}: None", dict(PUBLIC)))
    for ours, true in zip(documented, defaults(thing), strict=True):
        assert ours == true or ours == (*true[:2], ...)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_resolve(page):
    assert [link for link in links(page) if not resolves(page, link)] == []


def test_the_readme_links_to_every_page_and_notebook():
    assert {*PAGES[1:], *NOTEBOOKS} <= {ROOT / link for link in links(README)}


def test_the_instructors_guide_lists_exactly_the_lessons_labs():
    labs = [
        (path.name[:2], title)
        for path in NOTEBOOKS
        for cell in nbformat.read(path, 4).cells
        for title in re.findall(r"^#+ Lab · (.*)", cell.source, re.MULTILINE)
    ]
    listed = re.findall(r"^\| (\d\d) \| (.*?) \|", prose(DOCS / "teaching.md"), re.MULTILINE)
    assert sorted(listed) == sorted(labs)


def test_the_animation_is_small():
    assert (DOCS / "sweep.gif").stat().st_size < 1_000_000
