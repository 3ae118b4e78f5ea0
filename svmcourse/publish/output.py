"""Writes a build into a folder, replacing only what an earlier build wrote and nobody changed."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from ..writing import write_whole


@dataclass(frozen=True)
class Output:
    folder: Path
    record: str  # the name of the file that lists a checksum for each file written

    def files(self) -> Iterable[str]:
        return (name for name in files_in(self.folder) if name != self.record)

    def refuse_foreign(self, names: Iterable[str]) -> None:
        """Raise if any of these files exists, and is not as an earlier build left it."""
        own = self._own()
        for name in names:
            if name not in own and ((path := self.folder / name).exists() or path.is_symlink()):
                raise ValueError(
                    f"{path} was not written by this command, or has been changed since. "
                    "Nothing was touched. Move it away, or choose another folder."
                )

    def write(self, contents: Mapping[str, bytes]) -> None:
        self.refuse_foreign(contents)
        old = self._own()
        new = {name: entry(name, content) for name, content in contents.items()}
        self._note([*old.values(), *new.values()])  # so that an interrupted build can be redone
        for name, content in contents.items():
            if old.get(name) != new[name]:
                write_whole(self.folder / name, content)
        for name in old.keys() - new.keys():
            (self.folder / name).unlink()
        self._note(new.values())

    def _own(self) -> dict[str, str]:
        """The record's entries for the files that are still as they were written."""
        if not (record := self.folder / self.record).exists():
            return {}
        noted = set(record.read_text("utf-8").splitlines())
        names = {line.partition("  ")[2] for line in noted} & set(self.files())
        plain = (name for name in names if not (self.folder / name).is_symlink())
        now = {name: entry(name, (self.folder / name).read_bytes()) for name in plain}
        return {name: line for name, line in now.items() if line in noted}

    def _note(self, entries: Iterable[str]) -> None:
        write_whole(self.folder / self.record, "\n".join(sorted(entries)).encode())


def entry(name: str, content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()}  {name}"


def files_in(folder: Path) -> Iterable[str]:
    """Everything below the folder but plain folders, by relative name."""
    paths = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return (path.relative_to(folder).as_posix() for path in paths)
