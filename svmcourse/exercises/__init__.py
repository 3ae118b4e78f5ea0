"""Exercises and quizzes: the mechanism here, and the content in a module per lesson."""

from .exercise import Exercise
from .quiz import Question, Quiz
