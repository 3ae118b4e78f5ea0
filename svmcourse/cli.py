"""The `svmcourse` command."""

from pathlib import Path

import click

from .paths import NOTEBOOKS


@click.group()
def main() -> None:
    """A hands-on course on support vector machines."""


@main.command()
@click.argument("notebooks", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
def refresh(notebooks: tuple[Path, ...]) -> None:
    """For authors: re-execute and clean the course's notebooks, or just the given ones."""
    from .refresh import refresh

    for path in notebooks or sorted(NOTEBOOKS.glob("*.ipynb")):
        click.echo(f"{path.name}: {'rewritten' if refresh(path) else 'unchanged'}")
