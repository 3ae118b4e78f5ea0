"""Bringing a student's copy up to date, on a small lesson that each test rewrites."""

import copy
import os
import random
import stat
from contextlib import contextmanager

import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from svmcourse.cli import main
from svmcourse.stills import note
from svmcourse.workspace import folder as updating
from svmcourse.workspace.prose import BOTH, HEADING

NAME = "01_lesson.ipynb"


def cells(text):
    """A code cell for each word. Its id is the part before any =."""
    return [new_code_cell(word, id=word.partition("=")[0]) for word in text.split()]


def stills(caption):
    picture = new_output("display_data", {"image/jpeg": "bGFi", "text/plain": "Lab: A lab."})
    return [nbformat.from_dict(note(caption)), picture]


class Course:
    def __init__(self, root):
        self.lessons, self.folder = root / "lessons", root / "mine"
        self.path = self.folder / NAME
        self.lessons.mkdir()

    def release(self, lesson):
        lesson = cells(lesson) if isinstance(lesson, str) else lesson
        nbformat.write(new_notebook(cells=lesson), self.lessons / NAME)

    def update(self):
        result = CliRunner().invoke(main, ["copy", str(self.folder)])
        assert result.exit_code == 0, result.output
        return result.output

    def read(self):
        return nbformat.read(self.path, 4)

    @contextmanager
    def edit(self):
        yield (notebook := self.read())
        nbformat.write(notebook, self.path)

    def work(self, text):
        with self.edit() as notebook:
            notebook.cells = cells(text)

    def sources(self):
        short = {BOTH: "BOTH", HEADING: "HEADING"}
        found = (short.get(cell.source, cell.source) for cell in self.read().cells)
        return " ".join(s.replace("```python\n", "[").replace("\n```", "]") for s in found)

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A copy of a lesson with the cells a, b, c and d."""
    course = Course(tmp_path)
    monkeypatch.setattr(updating, "NOTEBOOKS", course.lessons)
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path / "runtime"))
    course.release("a b c d")
    assert "1 added" in course.update()
    return course


MERGES = {
    "answer": ("a b=mine c d", "a=new b c n d", "a=new b=mine c n d"),
    "own cells": ("x a b y c d z", "n a b m c d o", "x n a b y m c d z o"),
    "both changed": ("a b=mine x c d", "a b=new c d", "a b=new BOTH b=mine x c d"),
    "same change": ("a b=same c d x", "a b=same c d", "a b=same c d x"),
    "removed": ("a b=mine c d", "a d", "a d HEADING [b=mine]"),
    "removed around own cell": ("a b x c d", "a d", "a d HEADING [x]"),
    "removed before own cell": ("a b x c d", "a c d", "a x c d"),
    "deleted": ("a c d", "a=new b c d", "a=new c d"),
    "deleted, and corrected": ("a c d x", "a b=new c d", "a b=new c d x"),
    "they move": ("a c x b d", "a b n c d", "a c x b n d"),
    "we move": ("a b=mine x c d", "c d a b", "c d a b=mine x"),
}


@pytest.mark.parametrize(("theirs", "ours", "merged"), MERGES.values(), ids=MERGES)
def test_a_worked_lesson_becomes_the_new_one_with_the_work_in_place(course, theirs, ours, merged):
    course.work(theirs)
    course.release(ours)
    before, said = course.path.read_bytes(), course.update()
    assert course.sources() == merged
    (previous,) = course.folder.glob("*/*.ipynb")
    assert previous.read_bytes() == before and str(previous) in said
    files = course.files()
    assert "1 up to date" in course.update() and course.files() == files


def test_an_untouched_lesson_is_replaced(course):
    course.release("n b=new a")
    assert "1 replaced" in course.update()
    assert course.sources() == "n b=new a" and list(course.files()) == [course.path]


def test_no_run_of_edits_and_releases_loses_a_line_or_keeps_an_old_one(course):
    dice, lesson, written = random.Random(0), list("abcd"), set()

    def change(words, label):
        place = dice.randrange(len(words))
        match dice.choice(["add", "add", "edit", "edit", "move", "remove"]):
            case "add":
                words.insert(place, label)
            case "edit":
                words[place] = f"{words[place].partition('=')[0]}={label}"
            case "move":
                words.insert(place, words.pop())
            case "remove" if len(words) > 3:
                del words[place]

    for step in range(60):
        with course.edit() as notebook:
            place = dice.randrange(len(notebook.cells))
            written.add(line := f"<mine{step}>")
            if step % 2:
                notebook.cells[place].source += line
            else:
                notebook.cells.insert(place, new_code_cell(line))
        change(lesson, f"n{step}")
        course.release(" ".join(lesson))
        course.update()
        now = course.read().cells
        assert all(course.sources().count(line) == 1 for line in written)
        assert len({cell.id for cell in now}) == len(now)
        assert all(any(cell.source.startswith(word) for cell in now) for word in lesson)
        stale = (cell.source for cell in now if "<mine" not in cell.source)
        assert set(stale) <= {*lesson, BOTH, HEADING}


def test_a_version_of_theirs_that_may_be_outdated_does_not_stop_run_all(course):
    course.work("a=mine b c x d")
    course.release("a=new b d")
    course.update()
    tagged = [cell.source for cell in course.read().cells if cell.metadata.get("tags")]
    assert tagged == ["a=mine", "x"]


def test_results_answers_and_settings_are_work(course):
    with course.edit() as notebook:
        notebook.metadata.update(svmcourse_work={"answer: Why?": ["So.", "So."]}, authors=["me"])
        a, b, c, d = notebook.cells
        a.outputs, b.outputs, c.outputs = stills("σ: 1"), stills("σ: 2"), stills("σ: <3>")
        d.outputs, d.metadata.slideshow = [new_output("stream", text="old")], {"slide_type": "-"}
    course.release("a b=new d=new")
    course.update()
    after = course.read()
    assert [cell.outputs for cell in after.cells[:3]] == [a.outputs, b.outputs, []]
    assert after.cells[2].metadata == d.metadata
    assert "σ: &lt;3&gt;" in after.cells[-1].source and "attachment:picture-1" in course.sources()
    assert after.cells[-1].attachments == {"picture-1": {"image/jpeg": "bGFi"}}
    assert all(
        after.metadata[key] == notebook.metadata[key] for key in ("svmcourse_work", "authors")
    )


def test_cells_are_known_without_their_ids(course):
    with course.edit() as notebook:
        notebook.nbformat_minor, notebook.cells[1].source = 4, "b=mine"
        for cell in notebook.cells:
            del cell["id"]
    course.release("a=new b c d=new")
    course.update()
    assert course.sources() == "a=new b=mine c d=new"


def another_lesson(course):
    with course.edit() as notebook:
        notebook.metadata.svmcourse_original.lesson = "02_other"
    return course.path.read_text("utf-8")


FOREIGN = {
    "empty": lambda course: "",
    "cut short": lambda course: course.path.read_text("utf-8")[:200],
    "other JSON": lambda course: "[1, 2]",
    "no cells": lambda course: '{"nbformat": 4, "nbformat_minor": 5, "metadata": {}}',
    "a bad cell": lambda course: course.path.read_text("utf-8").replace('"code"', '"cod"', 1),
    "their own": lambda course: nbformat.writes(new_notebook(cells=[new_markdown_cell("Mine")])),
    "another lesson": another_lesson,
}


@pytest.mark.parametrize("content", FOREIGN.values(), ids=FOREIGN)
def test_what_cannot_be_merged_is_left_and_named(course, content):
    course.path.write_text(content(course), "utf-8")
    (course.folder / "01_lesson-Copy1.ipynb").write_text("not ours")
    course.release("a=new b c d")
    files = course.files()
    assert f"{NAME}: left alone." in course.update() and course.files() == files


def test_the_course_s_own_notebooks_are_never_updated(course):
    before = (course.lessons / NAME).read_bytes()
    course.path.unlink()
    course.path.symlink_to(course.lessons / NAME)
    course.update()
    course.folder = course.lessons / ".." / "lessons"
    assert "course's own" in course.update()
    assert course.files() == {course.folder / NAME: before}


def test_a_link_stays_a_link_and_a_private_file_private(course, tmp_path):
    course.work("a=mine b c d")
    course.path.rename(real := tmp_path / "real.ipynb").chmod(0o600)
    course.path.symlink_to(real)
    course.release("a b=new c d")
    course.update()
    assert course.path.is_symlink() and course.sources() == "a=mine b=new c d"
    assert {stat.S_IMODE(path.stat().st_mode) for path in course.files()} == {0o600}


@pytest.mark.parametrize("failure", [OSError("No space left on device"), KeyboardInterrupt()])
@pytest.mark.parametrize("writes", [0, 1])
def test_an_interruption_loses_nothing(course, monkeypatch, failure, writes):
    course.work("a=mine b c d")
    course.release("a b=new c d")
    before, allowed = course.path.read_bytes(), iter(range(writes))

    def fail(descriptor):
        if next(allowed, None) is None:
            os.ftruncate(descriptor, 10)
            raise copy.copy(failure)

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        result = CliRunner().invoke(main, ["copy", str(course.folder)])
    assert (result.exit_code == 0) == isinstance(failure, OSError)
    assert set(course.files().values()) == {before}
    course.update()
    assert course.sources() == "a=mine b=new c d" and len(course.files()) == 2
