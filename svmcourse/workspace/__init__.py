"""A student's own copy of the notebooks, and bringing it up to date."""

from .folder import Change, Outcome, find_lesson, is_course, update
