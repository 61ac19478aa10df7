"""More ways into and out of a puzzle than one text form and JSON."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Concatenate, Generic

from unpuzzle.core.puzzle import P


@dataclass(frozen=True, kw_only=True)
class Formats(Generic[P]):
    #: What `--from` may name. The document carries the choice.
    names: Sequence[str] = ("grid", "json")
    #: Those of them that are JSON.
    in_json: Sequence[str] = ("json",)
    #: Turns the read options into those of `Kind.read`, once for all the puzzles of a call.
    prepare: Callable[..., dict[str, Any]] = dict
    #: It gets a networkx graph.
    from_graph: Callable[Concatenate[Any, ...], P] | None = None
    #: The forms besides JSON in which a puzzle can be written. "grid" defaults to `Kind.draw`.
    writers: Mapping[str, Callable[[P], str]] = field(default_factory=dict)
