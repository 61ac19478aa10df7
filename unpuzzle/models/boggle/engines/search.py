"""The `graph` engine: the kernel, and a way out when a repetitive board defeats it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib import import_module

from unpuzzle import native
from unpuzzle.core.run import Run
from unpuzzle.models.boggle.engines import trace
from unpuzzle.models.boggle.engines.sweep import sweep
from unpuzzle.models.boggle.engines.trace import Tracer
from unpuzzle.models.boggle.puzzle import Grid, Puzzle
from unpuzzle.models.boggle.weigh import best_paths
from unpuzzle.models.boggle.words.lexicon import Lexicon, lexicon_of

_FIRST_PREFIX = 6
#: Fewer are handed on as a plain dict.
_MANY_WORDS = 10_000


def words(puzzle: Puzzle, run: Run) -> Mapping[str, Sequence[int]]:
    if puzzle.rules.word is not None:
        return best_paths(puzzle, Tracer(puzzle, run).trace_all([puzzle.rules.word]), run)
    with run.building():
        lexicon = lexicon_of(puzzle.rules.words)
    run.peak(dawg_nodes=lexicon.dawg.nodes, dawg_arcs=lexicon.dawg.arcs)
    found: dict[str, Sequence[int]] = {}
    tracer = None
    # On a board of one letter, a word like "aaaaaaaaaaaa" has too many paths to walk. The words
    # that begin like it are then decided one by one, and the rest are swept without them. The
    # prefix shortens each time, so at worst every word is decided that way.
    for prefix_length in range(_FIRST_PREFIX, -1, -1):
        paths, stuck_at = sweep(puzzle, lexicon, run)
        if stuck_at is None and tracer is None and len(paths) > _MANY_WORDS:
            return paths
        found.update(paths)
        if stuck_at is None:
            break
        tracer = tracer or Tracer(puzzle, run)
        prefix = lexicon.words[stuck_at][:prefix_length]
        undecided = [word for word in tracer.candidates(lexicon.words) if word not in found]
        found |= tracer.trace_all(word for word in undecided if word.startswith(prefix))
        lexicon = Lexicon.of([word for word in undecided if not word.startswith(prefix)])
    return best_paths(puzzle, found, run) if tracer else found


def warm_up(puzzle: Puzzle) -> None:
    if native.is_available():
        import_module("unpuzzle.native.loader")
    words(replace(puzzle, tiles="a", shape=Grid(1, 1), bonuses={}), Run())
    trace.warm_up(puzzle)
