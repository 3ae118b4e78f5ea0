"""Tells nbval that the note above a still is added by saving, and not by running."""


def pytest_collectstart(collector):
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
