"""A minimal acyclic word automaton as one flat array, built a trie level at a time in numpy.

Words are sequences of symbols from 1 to MAX_SYMBOL. A *state* is an arc together with the node
that it leads to, so that a step reads one place in memory. State s is two entries of the table:

    table[2s]      a bit for each symbol that leaves the node; bit 0 says that a word ends here
    table[2s + 1]  (where the node's arcs start) << 32 | (how far this arc moves the rank)

State 0 is the root. The arc for a symbol is at the start plus the number of lower bits in the
mask. Summing the moves gives a word's rank in the sorted list, which tells words apart although
they share their suffixes.
"""

from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

MAX_SYMBOL = 61
#: No arc ever has this symbol.
NO_SYMBOL = 62


class Dawg(NamedTuple):
    table: Array
    nodes: int

    @property
    def arcs(self) -> int:
        return len(self.table) // 2 - 1


class _Trie(NamedTuple):
    """Nodes in breadth-first order, so each level and each node's children lie together."""

    parent: Array
    symbol: Array
    final: Array
    #: The rank of the first word at or below the node.
    rank: Array
    levels: list[slice]


def build(symbols: Array, lengths: Array) -> Dawg:
    """From distinct non-empty words in sorted order, given end to end with their lengths."""
    trie = _trie(symbols, lengths)
    degree = np.bincount(trie.parent[1:], minlength=len(trie.parent))
    first_child = np.cumsum(degree) - degree + 1
    masks = trie.final.astype(np.int64)
    if len(masks) > 1:
        masks[degree > 0] |= np.add.reduceat(
            1 << trie.symbol.astype(np.int64), first_child[degree > 0]
        )
    twin = _twins(trie, masks, first_child)

    kept = twin == np.arange(len(twin))
    states = np.flatnonzero(kept[trie.parent])
    arcs = degree * kept
    # The mask's bit 0 is counted in every step, so the start allows for it.
    starts = np.cumsum(arcs, dtype=np.int64) - arcs + 1 - trie.final
    table = np.empty((len(states), 2), dtype=np.int64)
    table[:, 0] = masks[states]
    table[:, 1] = starts[twin[states]] << 32 | trie.rank[states] - trie.rank[trie.parent[states]]
    return Dawg(table.ravel(), int(kept.sum()))


def _trie(symbols: Array, lengths: Array) -> _Trie:
    words = np.arange(len(lengths), dtype=np.int32)
    ends = np.cumsum(lengths).astype(np.int32)
    at, node = ends - lengths.astype(np.int32), np.zeros_like(words)
    zero = np.zeros(1, dtype=np.int32)
    columns = [(zero, zero.astype(np.uint8), zero.astype(bool), zero)]
    levels = [slice(0, 1)]
    while len(words):
        symbol, at = symbols[at], at + 1
        new = np.ones(len(words), dtype=bool)
        new[1:] = (node[1:] != node[:-1]) | (symbol[1:] != symbol[:-1])
        firsts, done = np.flatnonzero(new), at == ends
        columns.append((node[firsts], symbol[firsts], done[firsts], words[firsts]))
        levels.append(slice(levels[-1].stop, levels[-1].stop + len(firsts)))
        node = np.cumsum(new, dtype=np.int32) + (levels[-1].start - 1)
        longer = np.flatnonzero(~done)
        words, ends, at, node = words[longer], ends[longer], at[longer], node[longer]
    parent, symbol, final, rank = map(np.concatenate, zip(*columns, strict=True))
    return _Trie(parent, symbol, final, rank, levels)


def _twins(trie: _Trie, masks: Array, first_child: Array) -> Array:
    """For each node, the first one from which the same suffixes lead to words.

    Hashes propose the merges, and an exact comparison confirms them.
    """
    nodes, parents = np.arange(1, len(masks)), trie.parent[1:]
    for salt in count(1):
        hashes = _hashes(trie, salt)
        order = np.argsort(hashes)
        ordered = hashes[order]
        groups = np.flatnonzero(np.concatenate([[True], ordered[1:] != ordered[:-1]]))
        twin = np.empty_like(order)
        twin[order] = np.repeat(
            np.minimum.reduceat(order, groups), np.diff(groups, append=len(order))
        )
        if np.array_equal(masks, masks[twin]):
            counterparts = nodes - first_child[parents] + first_child[twin[parents]]
            if np.array_equal(twin[1:], twin[counterparts]):
                return twin
    raise AssertionError("count() does not end")


def _hashes(trie: _Trie, salt: int) -> Array:
    hashes = trie.final.astype(np.uint64)
    for level in reversed(trie.levels[1:]):
        mixed = (
            hashes[level] * np.uint64(0x9E3779B97F4A7C15)
            + trie.symbol[level]
            + np.uint64(salt << 8)
        )
        for multiplier in 0xBF58476D1CE4E5B9, 0x94D049BB133111EB:
            mixed = (mixed ^ mixed >> 29) * np.uint64(multiplier)
        np.add.at(hashes, trie.parent[level], mixed ^ mixed >> 32)
    return hashes
