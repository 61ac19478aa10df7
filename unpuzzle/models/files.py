"""The kinds that a single Python file defines."""

import sys
import traceback
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from unpuzzle.base.errors import UsageError
from unpuzzle.core.kind import Kind
from unpuzzle.core.own import OWN_KINDS


@cache
def kinds_in(file: str) -> list[Kind[Any, Any]]:
    """It is run once, as a module, so that its classes can travel to a worker process."""
    if not (path := Path(file)).is_file():
        raise UsageError(f"{file}: no such file")
    module = ModuleType(f"_unpuzzle_{path.stem}")
    module.__file__, sys.modules[module.__name__] = file, module
    sys.path.append(str(path.parent))  # As for a script, so that it can import its neighbours.
    try:
        exec(compile(path.read_bytes(), file, "exec"), vars(module))
    except Exception as error:  # Someone else's code may fail in any way.
        frames = traceback.extract_tb(error.__traceback__)
        line = "".join(
            [f", line {frame.lineno}" for frame in frames if frame.filename == file][-1:]
        )
        cause = error if isinstance(error, UsageError) else f"{type(error).__name__}: {error}"
        raise UsageError(f"{path.name}{line}: {cause}") from error
    kinds = list(dict.fromkeys(each for each in vars(module).values() if isinstance(each, Kind)))
    OWN_KINDS.update((kind.name, kind) for kind in kinds)
    return kinds
