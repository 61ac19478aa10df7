"""Train Tracks: one track from A to B, with a given number of pieces in each row and column."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from unpuzzle.core.kind import Archive, Engine, Kind, Lazy, Option
from unpuzzle.core.photo import PhotoReader
from unpuzzle.models.traintracks import formats
from unpuzzle.models.traintracks.check import broken_rule
from unpuzzle.models.traintracks.engines import dfs
from unpuzzle.models.traintracks.engines.declarative import FORMULATION
from unpuzzle.models.traintracks.formats import archive, objects, solution, tatham, times
from unpuzzle.models.traintracks.puzzle import GRADES, Malformed, Puzzle, Track
from unpuzzle.models.traintracks.views import draw, picture
from unpuzzle.reasoning.formulation import OPTIONS
from unpuzzle.text.documents import Document

_PROGRESS = "Your own marks: a grid, a saved game or a picture."
_TRACK = "Find clues for a track that you drew."


def _read(document: Document, name: str) -> Puzzle:
    try:
        return formats.read(document, name)
    except Malformed as error:
        from unpuzzle.models.traintracks.advice.corrections import with_repair

        raise with_repair(error) from None


def _steps(puzzle: Puzzle, track: Track) -> Iterator[Track]:
    laid = {}
    for cell in track.follow(*puzzle.ends[0]):
        laid[cell] = track.pieces[cell]
        yield Track(track.width, track.height, dict(laid))


KIND = Kind[Puzzle, Track](
    name=Puzzle.kind,
    summary="Train Tracks: lay one track from A to B.",
    example="54-14134544-54234341-48EW.53NE",
    help="It may be a photo or a screenshot too.",
    options=[
        *OPTIONS,
        Option("progress", "hint", _PROGRESS, str, "F", reads_file=True),
        Option("next_piece", "hint", "Go on to the first step that lays a piece."),
        Option("length", "generate", "Lay this many pieces.", int, "N"),
        Option(
            "ends", "generate", "The sides of A and B, or any.  [default: left,bottom]", str, "A,B"
        ),
        Option(
            "track",
            "generate",
            _TRACK,
            str,
            "F",
            reads_file=True,
            accepts=str | Path | Iterable[str],
        ),
    ],
    size=FORMULATION.size,
    syntax=formats.SYNTAX,
    forms=formats.FORMS,
    read=_read,
    photos=PhotoReader(
        Lazy(f"{__name__}.photo.reader:read"),
        Lazy(f"{__name__}.photo.overlay:overlay"),
        Lazy(f"{__name__}.photo.preview:preview"),
    ),
    to_json=objects.write,
    writers={"times": times.write, "tatham": tatham.write, "madness": objects.write_madness},
    engines={
        **FORMULATION.engines,
        "dfs": Engine(
            "backtracking in Python, the baseline", dfs.tracks, watchable=True, language="Python"
        ),
        "anneal": Engine(
            "bends a track until it fits; for few clues, and proves nothing",
            Lazy(f"{__name__}.engines.anneal:tracks"),
            language="Python",
            is_specialist=True,
        ),
    },
    portfolio=FORMULATION.portfolio,
    solve=FORMULATION.solve,
    check=broken_rule,
    read_solution=solution.read,
    draw=draw.grid,
    draw_result=draw.result,
    solution_json=draw.result_json,
    picture=picture.scene,
    steps=_steps,
    archive=Archive(archive.dump, archive.restore),
    hints=Lazy(f"{__name__}.advice.hints:hints"),
    pictures_hints=True,
    grade=Lazy(f"{__name__}.advice.grade:grade"),
    generate=Lazy(f"{__name__}.advice.generate:generate"),
    grades=GRADES,
    signature=Lazy(f"{__name__}.advice.generate:signature"),
    in_print=picture.in_print,
    explain=Lazy(f"{__name__}.advice.explain:explain"),
    model=FORMULATION.model,
    cnf=FORMULATION.codec,
)
