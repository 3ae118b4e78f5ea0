"""What the upload control says. All of it reaches the page as text, never as markup."""

import html
import re

import ipywidgets as widgets
import numpy as np

from ..datasets import Dataset

# The table reader advises on `load_table`'s arguments. Here each of them is a control.
ADVICE = {
    r"(?::| with) ignore=\[.*?\](?=\.$|, or )": " (use the controls above)",
    r" with drop_incomplete=True": " by ticking “leave out incomplete rows”",
    r'Pass decimal="\." for the first or decimal=","': (
        "Set “decimal mark” to point for the first or to comma"
    ),
    r'pass encoding="cp1250" or the like': "choose its “alphabet” above",
    r"pass sheet=.*": "type its name under “sheet” and press Enter.",
}
PLAIN = "margin: 0.3em 0; line-height: 1.5; font-size: 15px; white-space: pre-wrap"
ALERT = f"{PLAIN}; padding: 0.4em 0.8em; border-left: 6px solid #e69f00; background: #fff4dc"
LOOK = {"width": 980, "alt": "The cross-validation heat map, and the test set's confusion matrix."}


def paragraph(text: str) -> str:
    return f'<p style="{PLAIN}">{html.escape(text)}</p>' if text else ""


def alert(problem: object) -> str:
    text = str(problem)
    for argument, control in ADVICE.items():
        text = re.sub(argument, control, text)
    return f'<p role="alert" style="{ALERT}; color: #1a1a1a">{html.escape(text)}</p>'


def image(png: str) -> str:
    look = f'width="{LOOK["width"]}" alt="{LOOK["alt"]}" style="max-width: 100%"'
    return f'<img src="data:image/png;base64,{html.escape(png)}" {look}>'


def words(*places: widgets.HTML) -> str:
    """The text of the paragraphs in these places."""
    found = re.findall("<p [^>]*>([^<]*)</p>", "".join(place.value for place in places))
    return html.unescape("\n".join(found))


def contents(name: str, data: Dataset, columns_left_out: list[str], rows_left_out: int) -> str:
    """What will be learnt from, and what will not."""
    classes = zip(*np.unique(data.y, return_counts=True), strict=True)
    features = ", ".join(data.feature_names[:12]) + ", …" * (len(data.feature_names) > 12)
    return (
        f"{name}: {len(data.y):,} rows. Features ({len(data.feature_names)}): {features}.\n"
        f"Classes: {', '.join(f'“{label}” ({size:,})' for label, size in classes)}.\n"
        f"Columns left out: {', '.join(columns_left_out) or 'none'}. "
        f"Incomplete rows left out: {rows_left_out:,}."
    )
