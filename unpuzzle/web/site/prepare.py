"""In Pyodide, while a site is built: the work that every visitor would otherwise do."""

import json
import os
import py_compile
import sys
from pathlib import Path


def compile_sources(folder: Path) -> None:
    """Byte code is particular to a version of Python, so the builder's own would not do."""
    for pack in folder.iterdir():
        for source in pack.rglob("*.py"):
            py_compile.compile(
                str(source),
                str(source.with_suffix(".pyc")),
                str(source.relative_to(pack)),
                doraise=True,
                optimize=0 if pack.name == "unpuzzle" else 2,
                invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
            )
            source.unlink()


def rehearse(folder: Path) -> None:
    """Solve a puzzle of each kind, which leaves in a pack of its own what that kind caches."""
    sys.path += map(str, folder.iterdir())
    os.environ["UNPUZZLE_KINDS"] = os.pathsep.join(map(str, sorted(folder.glob("*/kinds/*.py"))))
    from unpuzzle.api import reading, solving
    from unpuzzle.models import registry
    from unpuzzle.web import jobs, playing

    for kind in jobs.kinds():
        os.environ["UNPUZZLE_CACHE"] = str(folder / kind["name"] / "cache")
        assert solving.solve(reading.parse(kind["name"], kind["example"])).solution
    (folder / "kinds.json").write_text(json.dumps(jobs.kinds()))
    boards = filter(playing.has_player, registry.working())
    answers = {f"{kind.name}/opening": playing.opening(kind) for kind in boards}
    (folder / "answers.json").write_text(json.dumps(answers | {"gallery": playing.gallery()}))


if __name__ == "__main__":
    {"compile": compile_sources, "rehearse": rehearse}[sys.argv[1]](Path("/packs"))
