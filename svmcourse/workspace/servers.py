"""Asks the user's running Jupyter servers which notebooks they have open."""

import json
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

PATIENCE = 5  # seconds


def in_use(folder: Path) -> set[Path]:
    """The open notebooks. If a server will not say, that is all those that it can reach."""
    from jupyter_server.serverapp import list_running_servers  # slow, and seldom needed

    found: set[Path] = set()
    for server in list_running_servers():
        root = Path(server["root_dir"]).resolve()
        try:
            found |= {(root / session["path"]).resolve() for session in sessions(server)}
        except (OSError, ValueError) as error:
            gone = isinstance(getattr(error, "reason", None), ConnectionRefusedError)
            if not gone and folder.resolve().is_relative_to(root):
                found |= {path.resolve() for path in folder.glob("*.ipynb")}
    return found


def sessions(server: dict[str, Any]) -> list[dict[str, Any]]:
    token = {"Authorization": f"token {server['token']}"}
    direct = build_opener(ProxyHandler({}))  # the token is not for a proxy to see
    with direct.open(
        Request(f"{server['url']}api/sessions", headers=token), None, PATIENCE
    ) as reply:
        return json.load(reply)
