"""One puzzle of a genre: its size, and what each of its clue layers holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from unpuzzle.base.display import Pictured
from unpuzzle.base.errors import UsageError
from unpuzzle.boards.lattice import Lattice
from unpuzzle.core.photo import Photo


class NoSuchLayer(UsageError, AttributeError):
    """A genre asks for a layer that it lacks, or that it lists too late."""


@dataclass(frozen=True, repr=False)
class Board(Pictured, Lattice):
    """Each layer is an attribute under its key, such as `board.numbers`."""

    kind: str
    layers: Mapping[str, Any] = field(default_factory=dict, hash=False)
    name: str = field(default="puzzle", compare=False)
    #: How it was read, where that was not plain.
    remarks: tuple[str, ...] = field(default=(), compare=False)
    photo: Photo | None = field(default=None, compare=False)

    @property
    def notes(self) -> tuple[str, ...]:
        return self.remarks + (self.photo.notes if self.photo else ())

    def __getattr__(self, key: str) -> Any:
        layers = self.__dict__.get("layers", {})  # Unpickling asks before there are any.
        if key not in layers:
            known = ", ".join(layers) or "none"
            raise NoSuchLayer(f"the board has no {key}; its layers so far are: {known}")
        return layers[key]

    def named(self, name: str) -> "Board":
        return replace(self, name=name)

    def having(self, key: str, clues: Any) -> "Board":
        return replace(self, layers={**self.layers, key: clues})
