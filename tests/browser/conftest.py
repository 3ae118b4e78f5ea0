import os

import pytest
from support import browser as driving


@pytest.fixture(scope="module")
def browser():
    if not driving.CHROMIUM:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("No browser: install chromium, or set CHROMIUM to the path of Chrome or Chromium.")
    with driving.chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    page = driving.new_page(browser)
    yield page
    page.close()


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def server(browser, home):
    with driving.course(home) as server:
        yield server
