"""A site's folder, in which a new build takes the place of the old only once it is all there."""

import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from unpuzzle.base.errors import OutputError
from unpuzzle.base.files import DRAFTS, check_unprotected, new_ledger, replacing

#: Lists the files that are ours to replace and delete.
_LISTING = "unpuzzle-site.json"


class SiteFolder:
    """Refuses a folder that is neither empty nor a site. Hidden files, like .git, may stay."""

    def __init__(self, path: Path) -> None:
        self._path, self._ours = path, set[str]()
        try:
            names = [name for name in os.listdir(path) if not name.startswith(".")]
        except FileNotFoundError:
            names = []
        except OSError as error:
            raise OutputError(f"cannot write a site in {path}: {error.strerror}") from None
        with suppress(OSError, ValueError, TypeError):
            listed = json.loads((path / _LISTING).read_bytes())
            self._ours = {n for n in listed if (path / n).resolve().is_relative_to(path.resolve())}
        if names and not self._ours:
            raise OutputError(
                f"{path} holds something else, such as {min(names)}; name an empty folder"
            )
        for name in _LISTING, *sorted(self._ours):
            check_unprotected(path / name)

    def replace(self, files: Mapping[str, bytes], first: Iterable[str]) -> None:
        """`first` are the files that nothing leads to until the rest are written."""
        self._delete(self._drafts())
        try:
            self._list(self._ours | {*files})
            for name in first:
                self._write(name, files[name])
        except BaseException:
            self._delete({*files} - self._ours)
            with suppress(OutputError):
                self._list(self._ours) if self._ours else self._delete([_LISTING])
            raise
        for name in sorted({*files}.difference(first)):
            self._write(name, files[name])
        self._delete(self._ours - {*files})
        self._list(files)

    def _drafts(self) -> list[str]:
        """What a build that was killed left half written."""
        folders = {(self._path / name).parent for name in (_LISTING, *self._ours)}
        return [str(d.relative_to(self._path)) for folder in folders for d in folder.glob(DRAFTS)]

    def _list(self, names: Iterable[str]) -> None:
        self._write(_LISTING, json.dumps(sorted(names), indent=0).encode())

    def _write(self, name: str, content: bytes) -> None:
        with suppress(OSError):  # Writing will say what is wrong.
            (self._path / name).parent.mkdir(parents=True, exist_ok=True)
        with new_ledger(), replacing(self._path / name) as stream:
            stream.write(content)

    def _delete(self, names: Iterable[str]) -> None:
        for name in map(Path, names):
            with suppress(OSError):
                (self._path / name).unlink()
                for emptied in name.parents[:-1]:
                    (self._path / emptied).rmdir()
