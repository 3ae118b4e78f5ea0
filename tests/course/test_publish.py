"""Slides and the site. tests/browser/test_site.py builds the whole site and looks at it."""

import re

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook
from PIL import Image

from svmcourse.publish import output
from svmcourse.publish.output import Output, files_in
from svmcourse.publish.site import build_site
from svmcourse.publish.slides import PDF, write_slides


def contents(folder):
    return {name: (folder / name).read_bytes() for name in files_in(folder)}


def lessons(folder, **texts):
    folder.mkdir(exist_ok=True)
    for name, text in texts.items():
        notebook = new_notebook(cells=[new_markdown_cell(f"# Lesson\n\n{text}")])
        nbformat.write(notebook, folder / f"{name}.ipynb")
    return folder


def test_there_are_52_different_slides_beside_the_owner_s_files(tmp_path):
    (tmp_path / "photo.png").write_text("mine")
    assert write_slides(tmp_path) == 52
    images = sorted(tmp_path.glob("[0-9]*.png"))
    assert len(images) == len({path.read_bytes() for path in images}) == 52
    assert images[-1].name == "52-rbf_sigma-very_noisy-10.png"
    with Image.open(images[0]) as image:
        assert image.width == 1920
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / PDF).read_bytes())) == 52
    assert (tmp_path / "photo.png").read_text() == "mine"

    (tmp_path / PDF).write_text("with my notes")
    with pytest.raises(ValueError, match="changed since"):
        write_slides(tmp_path)
    assert (tmp_path / PDF).read_text() == "with my notes"


def test_a_build_replaces_its_own_files_even_after_an_interruption(tmp_path, monkeypatch):
    def stop_at_b(path, content, write=output.write_whole):
        if path.name == "b":
            raise KeyboardInterrupt
        write(path, content)

    build = Output(tmp_path, "record")
    build.write({"a": b"1", "b": b"1", "old/c": b"1"})
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(output, "write_whole", stop_at_b)
        build.write({"a": b"2", "b": b"2"})
    build.write({"a": b"3", "b": b"3"})
    assert contents(tmp_path) | {"record": b""} == {"a": b"3", "b": b"3", "record": b""}


def test_the_site_replaces_nothing_but_its_own_build(tmp_path):
    site, notebooks = tmp_path / "site", lessons(tmp_path / "lessons", a="Old words.", b="")
    build_site(site, notebooks)
    (notebooks / "b.ipynb").unlink()
    build_site(site, lessons(notebooks, a="[New words](a.ipynb#The-end)\n\n## The end"))
    assert "New words" in (site / "a.html").read_text("utf-8") and not (site / "b.html").exists()

    for folder, name in ((notebooks, "a.ipynb"), (site, "a.html"), (site, "_static/notes.txt")):
        (folder / name).write_text("mine")
        before = contents(folder)
        with pytest.raises(ValueError, match=re.escape(str(folder / name))):
            build_site(folder)
        assert contents(folder) == before
        (folder / name).unlink()


def test_every_kind_of_broken_link_fails_the_build(tmp_path):
    links = {
        "gone.ipynb": "[lesson](gone.ipynb)",
        "Nowhere": "[heading](b.ipynb#Nowhere)",
        "raw.html": '<a href="raw.html">page</a>',
        "lost.png": "![picture](lost.png)",
        "far.png": '<img src="https://example.invalid/far.png">',
    }
    notebooks = lessons(tmp_path / "lessons", a="\n\n".join(links.values()), b="")
    with pytest.raises(ValueError, match="not written") as error:
        build_site(tmp_path / "site", notebooks)
    assert [name for name in links if name not in str(error.value)] == []
    assert not (tmp_path / "site").exists()
