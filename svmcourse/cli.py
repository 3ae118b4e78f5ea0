"""The `svmcourse` command."""

from pathlib import Path

import click
from click_default_group import DefaultGroup

from .paths import NOTEBOOKS
from .workspace import copy_notebooks

FOLDER = click.Path(file_okay=False, path_type=Path)
PASS_ON = {"ignore_unknown_options": True}


@click.group(cls=DefaultGroup, default="open", default_if_no_args=True)
def main() -> None:
    """A hands-on course on support vector machines. With no command, opens it in JupyterLab."""


@main.command("open", context_settings=PASS_ON)
@click.option(
    "--dir",
    "folder",
    type=FOLDER,
    envvar="SVMCOURSE_DIR",
    default="~/svm-notebooks",
    show_default=True,
    help="Where your copy is kept.",
)
@click.argument("options", nargs=-1, type=click.UNPROCESSED)
def open_course(folder: Path, options: tuple[str, ...]) -> None:
    """Open your own copy of the notebooks. Further OPTIONS go to JupyterLab."""
    from jupyterlab.labapp import LabApp

    folder = folder.expanduser().resolve()
    first_visit = "00_start.ipynb" in copy_into(folder)
    start = ["--LabApp.default_url=/lab/tree/00_start.ipynb"] if first_visit else []
    LabApp.launch_instance([f"--ServerApp.root_dir={folder}", *start, *options])


@main.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
def copy(folder: Path) -> None:
    """Put a working copy of the notebooks in DIR. Existing files are left alone."""
    copy_into(folder)


def copy_into(folder: Path) -> list[str]:
    try:
        added = copy_notebooks(folder)
    except OSError as error:
        raise click.ClickException(f"Cannot copy the notebooks to {folder}: {error}") from None
    click.echo(f"Your notebooks are in {folder} ({len(added)} added, none overwritten).")
    return [path.name for path in added]


@main.command()
@click.argument("notebooks", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
def refresh(notebooks: tuple[Path, ...]) -> None:
    """For authors: re-execute and clean the course's notebooks, or just the given ones."""
    from .refresh import refresh

    for path in notebooks or sorted(NOTEBOOKS.glob("*.ipynb")):
        click.echo(f"{path.name}: {'rewritten' if refresh(path) else 'unchanged'}")
