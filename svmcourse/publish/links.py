"""Checks a built site: every link inside it arrives, and nothing is loaded from outside it."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup

from .output import files_in


def broken_links(site: Path) -> Iterator[str]:
    """A sentence for each fault. Links to other sites cannot be followed offline, and pass."""
    files = set(files_in(site))
    pages = {p.name: BeautifulSoup(p.read_bytes(), "html.parser") for p in site.glob("*.html")}
    anchors = {name: {tag["id"] for tag in page.select("[id]")} for name, page in pages.items()}
    for name, page in sorted(pages.items()):
        for tag in page.select("[href], [src]"):
            link = str(tag.get("href") or tag.get("src") or "")
            url = urlsplit(link)
            target, anchor = unquote(url.path).removeprefix("./") or name, unquote(url.fragment)
            if url.scheme or url.netloc:
                if tag.name != "a" and url.scheme != "data":
                    yield f"{name} needs the network for {link}"
            elif target not in files or (anchor and anchor not in anchors.get(target, {anchor})):
                yield f"{name} has a broken link to {link}"
