"""Many words with their tiles, in arrays. As lists they would cost more than finding them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Paths(Mapping[str, Sequence[int]]):
    words: list[str]
    #: How many tiles each word has.
    sizes: Array
    #: Those of all the words, end to end.
    tiles: Array

    @classmethod
    def of(cls, traced: Mapping[str, Sequence[int]]) -> "Paths":
        if isinstance(traced, Paths):
            return traced
        sizes = np.fromiter(map(len, traced.values()), np.int64)
        return cls(list(traced), sizes, np.fromiter(chain.from_iterable(traced.values()), np.int64))

    @cached_property
    def _spans(self) -> dict[str, slice]:
        ends = np.cumsum(self.sizes).tolist()
        return dict(zip(self.words, map(slice, [0, *ends], ends), strict=True))

    def __getitem__(self, word: str) -> list[int]:
        tiles: list[int] = self.tiles[self._spans[word]].tolist()
        return tiles

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)


def runs(flat: Array, sizes: Array, chosen: Array) -> Array:
    """From runs of these sizes that lie end to end, the chosen ones, end to end."""
    sizes = sizes.astype(np.int64)
    shifts = np.cumsum(sizes)[chosen] - np.cumsum(sizes[chosen])
    indices = np.repeat(shifts, sizes[chosen])
    indices += np.arange(len(indices))
    return flat.take(indices)
