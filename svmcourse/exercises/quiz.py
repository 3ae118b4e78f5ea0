"""Multiple-choice questions that explain every answer and keep the score."""

import html
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets

from .exercise import folded

# ipywidgets gives a radio button one line; our answers may need two.
WRAP = """<style>.svm-quiz .widget-radio-box label
{height: auto; line-height: 1.5; white-space: normal; margin: 2px 0; font-size: 14px}</style>"""


@dataclass(frozen=True)
class Question:
    """The question and the answers are plain text. The explanations are Markdown."""

    text: str
    right: str
    why: str
    wrong: Mapping[str, str]  # each wrong answer, and why it is wrong
    lesson: str = ""  # the notebook that teaches it, if that is another one

    @property
    def answers(self) -> list[str]:
        """In an order that is fixed, but gives nothing away."""
        return sorted([self.right, *self.wrong], key=lambda a: zlib.crc32((a + self.text).encode()))

    def explain(self, answer: str) -> str:
        link = f" See [lesson {self.lesson[:2]}]({self.lesson}.ipynb)." if self.lesson else ""
        if answer == self.right:
            return f"**✓ Right.** {self.why}{link}"
        return f"**✗ No.** {self.wrong[answer]}{link}"


class Quiz:
    """Shows as a fresh answer sheet; without a kernel, as answers that unfold when clicked."""

    def __init__(self, *questions: Question) -> None:
        self.questions = questions

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        parts = []
        for number, question in enumerate(self.questions, 1):
            parts.append(heading(number, question))
            parts += [folded(html.escape(a), question.explain(a)) for a in question.answers]
        return AnswerSheet(self)._repr_mimebundle_(**options) | {
            "text/markdown": "\n\n".join(parts),
            "text/plain": f"A quiz of {len(self.questions)} questions.",
        }


class AnswerSheet(widgets.VBox):
    """The reader may try again, but the first answer to each question is the one that counts."""

    def __init__(self, quiz: Quiz) -> None:
        self.quiz = quiz
        self.marks: dict[int, bool] = {}
        self.score = widgets.HTML()
        rows = [row for number in range(len(quiz.questions)) for row in self._rows(number)]
        super().__init__([widgets.HTML(WRAP), *rows, self.score])
        self.add_class("svm-quiz")

    def _rows(self, index: int) -> list[widgets.Widget]:
        question = self.quiz.questions[index]
        answers = widgets.RadioButtons(
            options=question.answers, value=None, layout={"width": "95%"}
        )
        feedback = widgets.Output()

        def mark(change: Any) -> None:
            data = {"text/markdown": question.explain(change.new)}
            feedback.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)
            self.marks.setdefault(index, change.new == question.right)
            right, left = sum(self.marks.values()), len(self.quiz.questions) - len(self.marks)
            self.score.value = f"<b>{right} of {len(self.marks)} right at the first try.</b>"
            self.score.value += f" {left} to go." if left else ""

        answers.observe(mark, "value")
        return [widgets.HTML(heading(index + 1, question)), answers, feedback]


def heading(number: int, question: Question) -> str:
    text = html.escape(question.text)
    return f'<p style="line-height: 1.5; margin: 0.8em 0 0.3em"><b>{number}. {text}</b></p>'
