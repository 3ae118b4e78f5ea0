"""A student's first start, with JupyterLab's own settings."""

import re
import signal

from playwright.sync_api import expect
from support.browser import NO_NEWS, PATIENCE, LiveLab, course, register_another_python, run_all


def test_from_the_first_page_to_ctrl_c(page, tmp_path):
    with course(tmp_path, register_another_python(tmp_path), settings=NO_NEWS) as server:
        run_all(page, server.url())
        expect(page).to_have_title(re.compile("00_start"))

        # JupyterLab may put away what is out of view. The lab must come back, and as it was left.
        notebook = page.locator(".jp-WindowedPanel-outer")
        notebook.evaluate("panel => panel.scrollTo(0, 0)")
        notebook.hover()
        for _ in range(5 * PATIENCE):
            if page.locator(".svm-screen canvas").first.is_visible():
                break
            page.mouse.wheel(0, 600)
            page.wait_for_timeout(200)
        lab = LiveLab(page)
        with lab.changes():
            lab.slider().press("ArrowRight")
        picture, place = lab.picture(), notebook.evaluate("panel => panel.scrollTop")
        notebook.evaluate("panel => panel.scrollTo(0, 0)")
        expect(lab.canvas).not_to_be_in_viewport()
        page.wait_for_timeout(1000)
        notebook.evaluate("(panel, place) => panel.scrollTo(0, place)", place)
        expect(lab.canvas).to_be_in_viewport()
        assert lab.picture() == picture
        with lab.changes():
            lab.slider().press("ArrowRight")

        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE) == 0
