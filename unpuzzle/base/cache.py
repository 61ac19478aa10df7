"""Named arrays kept on disk. The cache may be missing, damaged or read-only: it only saves time."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from unpuzzle.base import folders
from unpuzzle.base.errors import OutputError
from unpuzzle.base.files import new_ledger, replacing

Arrays = Mapping[str, NDArray[Any]]


def _path(key: str) -> Path:
    return folders.cache() / f"{key}.npz"


def load(key: str) -> Arrays | None:
    try:
        with _path(key).open("rb") as stream, np.load(stream, allow_pickle=False) as archive:
            arrays = dict(archive)  # Reading each member checks its CRC.
        return arrays if arrays.pop("key") == key else None
    except Exception:  # Damage surfaces as almost any kind of error.
        return None


def store(key: str, arrays: Arrays) -> None:
    with suppress(OSError, OutputError), new_ledger():
        _path(key).parent.mkdir(parents=True, exist_ok=True)
        with replacing(_path(key)) as stream:
            np.savez(stream, allow_pickle=False, key=key, **arrays)
