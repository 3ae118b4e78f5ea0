"""`python -m benchmarks [SUITE]...` measures; `--write` also updates the pages of results."""

import pickle

import click

from . import browser, labs, laptop, memory, others, report, sgd, svm
from .datasets import CACHE

RACES = {
    "rbf": svm.rbf_rows,
    "searched": svm.searched_rows,
    "avx2": laptop.avx2_rows,
    "busy": laptop.busy_rows,
    "linear": svm.linear_rows,
    "grid": svm.grid_rows,
    "others": others.rows,
    "sgd": sgd.rows,
    "labs": labs.rows,
    "browser": browser.rows,
}
TABLES = {"growth": memory.growth, "notebooks": memory.kernels}


@click.command()
@click.argument("suites", nargs=-1, type=click.Choice([*RACES, *TABLES]))
@click.option("--write", is_flag=True, help="Update docs/performance.md and benchmarks/rows.md.")
def main(suites: tuple[str, ...], write: bool) -> None:
    """Run these suites, or all of them. Use an otherwise idle machine."""
    CACHE.mkdir(exist_ok=True)
    for suite in suites or [*RACES, *TABLES]:
        if suite in RACES:
            race(suite)
        else:
            click.echo(table := report.markdown(TABLES[suite]()))
            if write:
                report.write(suite, table)
    if write:
        saved = [CACHE / f"{suite}.pickle" for suite in RACES]
        if missing := [path.stem for path in saved if not path.exists()]:
            raise click.ClickException(f"The page needs every suite. Run: {' '.join(missing)}")
        rows = [row for path in saved for row in pickle.loads(path.read_bytes())]
        report.write("summary", report.summary(rows))
        report.write("details", report.details(rows))
        report.plot(rows)


def race(suite: str) -> None:
    rows = []
    for row in RACES[suite]():
        rows.append(row)
        both = f"{report.duration(row.ours):>9}{report.duration(row.peer):>9}"
        click.echo(f"{row.group:35}{row.name:62}{both}{row.speed:7.2f}×  {row.note}")
    click.echo(report.summary(rows))
    (CACHE / f"{suite}.pickle").write_bytes(pickle.dumps(rows))


if __name__ == "__main__":
    main()
