"""`svmcourse present`."""

import queue
import urllib.error
import urllib.request
from unittest.mock import Mock

import pytest
from playwright.sync_api import expect
from support.browser import (
    LiveLab,
    keep_offline,
    new_page,
    register_another_python,
    serving,
)
from support.demo import drag_a_slider_and_a_point, step_by_keyboard
from voila.configuration import VoilaConfiguration

from svmcourse.present import Presentation
from svmcourse.server import PromptConnection


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def server(browser, home):
    environment = register_another_python(home)
    with serving("svmcourse", "present", home=home, environment=environment) as server:
        yield server


@pytest.mark.parametrize("path", ["", "05_soft_margin.ipynb", "voila/files/photo.png"])
def test_without_the_token_there_is_only_the_login_page(server, path):
    with urllib.request.urlopen(f"http://localhost:{server.port}/{path}") as response:
        assert "/login?" in response.url


def test_the_server_answers_only_to_local_names(server):
    request = urllib.request.Request(server.url(), headers={"Host": "example.invalid"})
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(request)


def test_the_demo_is_live_and_large_and_a_lesson_has_its_mathematics(browser, server, home):
    page = new_page(browser, 1920, 1080)
    outside = keep_offline(page)
    page.goto(server.url())
    assert LiveLab(page).canvas.bounding_box()["width"] > 1400
    assert "sweeps.linear_c" not in page.inner_text("body")
    step_by_keyboard(page)
    drag_a_slider_and_a_point(page)

    page.goto(f"http://localhost:{server.port}/05_soft_margin.ipynb")  # as a lesson's link would
    expect(page.locator("mjx-container").first).to_be_visible()
    LiveLab(page)
    assert outside == []
    assert "Kernel shutdown" in (home / "server.log").read_text("utf-8")  # the page that we left
    page.close()


def test_by_default_it_is_local_and_hands_the_browser_a_token_of_its_own(tmp_path, monkeypatch):
    monkeypatch.delenv("JUPYTER_TOKEN", raising=False)
    monkeypatch.setattr("webbrowser.get", lambda _: Mock())
    app = Presentation(connection_dir=str(tmp_path))
    app.voila_configuration, app.template_paths = VoilaConfiguration(parent=app), []
    settings = app.init_settings()
    app.launch_browser()
    token = settings["identity_provider"].token
    assert len(token) >= 32 and settings["kernel_websocket_connection_class"] is PromptConnection
    assert f"http://localhost:8866/?token={token}" in (tmp_path / "open.html").read_text()


@pytest.mark.parametrize("in_a_file", [False, True])
def test_jupyters_option_opens_the_address_without_a_file(tmp_path, monkeypatch, in_a_file):
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path))
    opened = queue.Queue()
    monkeypatch.setattr("webbrowser.get", lambda _: Mock(open=opened.put))
    app = Presentation(connection_dir=str(tmp_path))
    if in_a_file:
        (tmp_path / "jupyter_server_config.py").write_text("c.ServerApp.use_redirect_file = False")
    else:
        app.parse_command_line(["--ServerApp.use_redirect_file=False"])
    app.voila_configuration, app.template_paths = VoilaConfiguration(parent=app), []
    token = app.init_settings()["identity_provider"].token
    app.launch_browser()
    assert opened.get(timeout=30) == f"http://localhost:8866/?token={token}"
