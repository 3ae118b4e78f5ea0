"""The wheel, built by way of the sdist, in a clean environment away from the checkout."""

import json
import os
import subprocess
import sys
import urllib.request
import venv
import zipfile

import pytest
from support.browser import course

from svmcourse.paths import DATA, NOTEBOOKS
from svmcourse.stills import STILL, WIDGET_VIEW

pytestmark = pytest.mark.skipif(not os.environ.get("CI"), reason="downloads packages; set CI=1")

ROOT = NOTEBOOKS.parent


def run(*command, folder=None):
    subprocess.run(command, cwd=folder, check=True, timeout=600)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    dist = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", dist, ROOT)
    return next(dist.glob("*.whl"))


def test_the_wheel_holds_the_course_and_nothing_else(wheel):
    code = [*ROOT.glob("svmlib/**/*.*"), *ROOT.glob("svmcourse/**/*.*")]
    material = [*NOTEBOOKS.glob("*.ipynb"), *DATA.glob("*.csv"), *DATA.glob("[A-Z]*")]
    expected = {path.relative_to(ROOT).as_posix() for path in code if path.suffix != ".pyc"}
    expected |= {f"svmcourse/{path.relative_to(ROOT).as_posix()}" for path in material}
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if "svmcourse-" not in name} == expected
        assert any(name.endswith("licenses/data/LICENSE-protr.txt") for name in archive.namelist())
        (metadata,) = (name for name in archive.namelist() if name.endswith("/METADATA"))
        assert "License-Expression: MIT AND CC0-1.0 AND CC-BY" in archive.read(metadata).decode()


def test_the_installed_course_opens_with_its_notebooks_data_and_extension(wheel, tmp_path):
    venv.create(tmp_path / "env", symlinks=os.name != "nt")
    programs = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    pip = sys.executable, "-m", "pip", "--python", tmp_path / "env"
    run(*pip, "install", "--quiet", "--no-compile", wheel)
    code = "from svmcourse import datasets as d; assert len(d.breast_cancer().y) == 569"
    run(programs / "python", "-c", code, folder=tmp_path)

    with course(tmp_path, program=programs / "svmcourse") as server:
        url = server.url("api/contents/live_demo.ipynb")
        with urllib.request.urlopen(url) as response:
            model = json.load(response)
        lab = model["content"]["cells"][-1]["outputs"][-1]
        lab["data"][WIDGET_VIEW], lab["metadata"][STILL] = {"model_id": "gone"}, ""
        model["content"]["cells"][0]["source"] = "My notes"
        save = urllib.request.Request(url, json.dumps(model).encode(), method="PUT")
        urllib.request.urlopen(save).close()
    saved = (tmp_path / "notebooks" / "live_demo.ipynb").read_text("utf-8")
    assert "My notes" in saved and WIDGET_VIEW not in saved
    assert len(list(tmp_path.glob("notebooks/*.ipynb"))) == len(list(NOTEBOOKS.glob("*.ipynb")))
