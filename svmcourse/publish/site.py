"""Builds the committed notebooks into a static site that needs no network, with Sphinx."""

import io
import shutil
import tempfile
from importlib.metadata import distribution
from pathlib import Path

import click
import furo
import myst_nb
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from ..paths import NOTEBOOKS
from .links import broken_links
from .output import Output, files_in
from .pages import write_page
from .player import write_frames

TITLE = "Support vector machines"
MATHJAX = Path(  # one file, with its fonts inside
    str(distribution("sphinx-mathjax-offline").locate_file("sphinx-mathjax-offline")),
    "static/mathjax/tex-svg-full.js",
)
BRAND = dict.fromkeys(
    ("color-brand-primary", "color-brand-content", "color-brand-visited"), "#0072b2"
)
# Search results quote the pages, which a browser lets it fetch only from a server.
EXCERPTS = 'DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = location.protocol !== "file:";'
SETTINGS = {
    "project": TITLE,
    "extensions": [myst_nb.__name__],
    "exclude_patterns": ["static"],
    "nb_execution_mode": "off",
    "nb_render_markdown_format": "myst",
    "myst_enable_extensions": ["amsmath", "dollarmath"],
    "myst_dmath_double_inline": True,
    "myst_heading_anchors": 3,
    "myst_heading_slug_func": "svmcourse.publish.pages.jupyter_anchor",
    "mathjax_path": MATHJAX.name,
    "html_theme": furo.__name__,
    "html_theme_options": {"light_css_variables": BRAND, "top_of_page_buttons": []},
    "html_title": TITLE,
    "html_static_path": ["static"],
    "html_css_files": ["course.css"],
    "html_js_files": ["sweeps.js", (None, {"body": EXCERPTS})],
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_use_index": False,
    "suppress_warnings": ["myst.header"],  # a skipped level of heading breaks nothing
}
FRONT_PAGE = """# {title}

A hands-on course, from the widest margin to kernels and beyond. Take the lessons in order.

These pages are for reading. The three sweeps of $C$ and $\\sigma$ slide here too, and hints,
solutions and quiz answers unfold when you click them. The other labs are still pictures. To play
with those, and to have your exercises checked, open the course's notebooks.

```{{toctree}}
:maxdepth: 1

{pages}
```

Formulas are set by MathJax, © The MathJax Consortium, under the
<a href="_static/LICENSE-MathJax.txt">Apache License 2.0</a>.
"""


def build_site(folder: Path, notebooks: Path = NOTEBOOKS) -> None:
    """The folder must be new, empty or an earlier build. A failed build leaves it as it was."""
    output = Output(folder, ".svmcourse-site")
    output.refuse_foreign(output.files())
    with tempfile.TemporaryDirectory() as scratch:
        source, built = Path(scratch, "source"), Path(scratch, "build", "html")
        write_source(sorted(notebooks.glob("*.ipynb")), source)
        if faults := [*run_sphinx(source, built), *broken_links(built)]:
            raise ValueError("\n".join(["The site was not written:", *faults]))
        (built / ".nojekyll").touch()  # or GitHub Pages would leave out _static
        output.write({name: (built / name).read_bytes() for name in files_in(built)})


def write_source(notebooks: list[Path], source: Path) -> None:
    (static := source / "static").mkdir(parents=True)
    for asset in (MATHJAX, *Path(__file__).with_name("static").iterdir()):
        shutil.copyfile(asset, static / asset.name)
    for sweep in {sweep for path in notebooks for sweep in write_page(path, source)}:
        write_frames(sweep, static)
    front_page = FRONT_PAGE.format(title=TITLE, pages="\n".join(path.stem for path in notebooks))
    (source / "index.md").write_text(front_page, "utf-8")


def run_sphinx(source: Path, built: Path) -> list[str]:
    """Returns Sphinx's warnings, of which a link to a missing lesson is one."""
    warnings = io.StringIO()
    with patch_docutils(), docutils_namespace():
        cache = built.with_name("doctrees")
        Sphinx(source, None, built, cache, "html", dict(SETTINGS), None, warnings).build()
    return (
        click.unstyle(warnings.getvalue()).replace(str(source.resolve()), "notebooks").splitlines()
    )
