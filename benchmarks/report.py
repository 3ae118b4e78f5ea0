"""Turns benchmark rows into the tables and the plot of docs/performance.md and rows.md."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import geometric_mean

from svmcourse import plots
from svmcourse.plots import style

from .row import Row

PAGE = Path(__file__).parents[1] / "docs" / "performance.md"
ROWS = Path(__file__).with_name("rows.md")


def markdown(lines: Iterable[Sequence[str]]) -> str:
    header, *body = lines
    return "\n".join(f"| {' | '.join(line)} |" for line in [header, ["---"] * len(header), *body])


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"


def times(speed: float) -> str:
    """A loss is in bold."""
    return f"{speed:.1f}×" if speed >= 0.995 else f"**{speed:.2g}×**"


def grouped(rows: Iterable[Row]) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(row.group, []).append(row)
    return dict(sorted(groups.items()))


def summary(rows: Iterable[Row]) -> str:
    lines = [["work", "rows", "geometric mean", "worst", "best"]]
    for group, members in grouped(rows).items():
        speeds = [row.speed for row in members]
        spread = (geometric_mean(speeds), min(speeds), max(speeds))
        lines.append([group, str(len(members)), *map(times, spread)])
    return markdown(lines)


def details(rows: Iterable[Row]) -> str:
    parts = []
    for group, members in grouped(rows).items():
        lines = [
            [r.name, duration(r.ours), duration(r.peer), times(r.speed), r.note] for r in members
        ]
        table = markdown([["", "ours", "peer", "speed", "check"], *lines])
        parts.append(f"<details><summary>{group}</summary>\n\n{table}\n\n</details>")
    return "\n".join(parts)


def plot(rows: Iterable[Row]) -> None:
    groups = grouped(rows)
    picture, (ax,) = plots.panels("Speed beside the peers.", size=(9, 1.4 + 0.28 * len(groups)))
    for place, members in enumerate(groups.values()):
        speeds = [row.speed for row in members]
        ax.plot(speeds, [place] * len(speeds), **style.sample(0), alpha=0.6)
        ax.plot(geometric_mean(speeds), place, **style.sample(1))
    ax.axvline(1, **style.MARGIN)
    ax.set_yticks(range(len(groups)), groups)
    ax.set(xlabel="speed, as a multiple of the peer's", ylim=(len(groups), -1))
    plots.log_scale(ax, "x")
    plots.legend(picture, {"one row": style.sample(0), "geometric mean": style.sample(1)})
    picture.savefig(PAGE.with_name("performance.png"))


def write(section: str, text: str) -> None:
    """Replace what stands between the two comments of this name, on the page that has them."""
    marked = rf"(?<=<!-- {section} -->\n).*?(?=<!-- /{section} -->)"
    for page in PAGE, ROWS:
        new = re.sub(marked, lambda _: f"{text}\n", page.read_text("utf-8"), flags=re.S)
        page.write_text(new, "utf-8")
