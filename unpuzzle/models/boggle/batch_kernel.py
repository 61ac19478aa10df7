"""Scores many boards of up to 64 tiles, with sets of tiles as bits. It runs only compiled.

A depth-first search waits at every step for a branch that it cannot predict. Here all the
unfinished paths take one step each, in a loop without such a branch, so the processor works on
several at once. Masking an index with LOW_HALF tells the compiler that it is not negative.
"""

import numpy as np

from unpuzzle.models.boggle.kernel import LOW_HALF, Buffer, popcount

MAX_TILES = 64

#: A board that needs more steps or entries than this is left to the depth-first kernel.
_STEPS, _QUEUE = 200_000, 1 << 15
_GROUP_BITS = 7
_GROUP = 1 << _GROUP_BITS


def score_boards(
    table: Buffer,
    points: Buffer,
    touching: Buffer,
    heads: Buffer,
    tails: Buffer,
    spellings: Buffer,
    symbols: int,
    totals: Buffer,
) -> None:
    """Fill in each board's count and score, or -1. The arrays are as in `kernel.search`."""
    tiles, groups = len(touching), symbols // _GROUP_BITS + 1
    # An entry is a path: its state and rank, the tiles that it used, and those it may go on to.
    queue = np.empty((_QUEUE, 4), np.int64)
    seen = np.zeros(len(points) + 1, np.uint32)
    # For each group of seven symbols and each subset of it, the tiles that begin with one of them.
    holders = np.zeros(groups * _GROUP, np.int64)
    slots = np.zeros(_QUEUE, np.uint32)
    worths = np.zeros(len(points) + 1, np.uint8)
    worths[1:] = points
    by_symbol = np.zeros(64, np.int64)

    for board in range(len(totals)):
        first = board * tiles
        by_symbol[:] = 0
        for tile in range(tiles):
            by_symbol[heads[first + tile]] |= 1 << tile
        openers = 0
        for group in range(groups):
            subsets = holders[group * _GROUP :]
            for bit in range(_GROUP_BITS):
                for lower in range(1 << bit):
                    subsets[(1 << bit) + lower] = (
                        subsets[lower] | by_symbol[group * _GROUP_BITS + bit]
                    )
            openers |= subsets[table[0] >> group * _GROUP_BITS & _GROUP - 1]

        queue[0, 0], queue[0, 1], queue[0, 2], queue[0, 3] = 0, 0, 0, openers
        paths, count, score = int(openers != 0), 0, 0
        allowance = _STEPS
        while 0 < paths < min(allowance, _QUEUE // 2):
            allowance -= paths
            # Each path takes its next choice, which makes a new path after the old ones.
            for path in range(paths):
                state, rank, choices = queue[path, 0], queue[path, 1], queue[path, 3]
                chosen = choices & -choices
                tile = popcount(chosen - 1)
                symbol, more = heads[first + tile & LOW_HALF], tails[first + tile & LOW_HALF]
                mask = table[state & LOW_HALF]
                while mask:
                    arc = (table[state + 1 & LOW_HALF] >> 32) + popcount(mask & (1 << symbol) - 1)
                    state = 2 * arc & LOW_HALF
                    mask = table[state]
                    rank = rank + table[state + 1] & LOW_HALF
                    if not more:
                        break
                    symbol = spellings[more]
                    more = more + 1 if spellings[more + 1] else 0
                    mask *= mask >> symbol & 1
                fitting = 0
                for group in range(groups):
                    fitting |= holders[
                        group * _GROUP + (mask >> group * _GROUP_BITS & _GROUP - 1) & LOW_HALF
                    ]
                used, new = queue[path, 2], paths + path & LOW_HALF
                queue[path, 3] = choices ^ chosen
                queue[new, 0], queue[new, 1], queue[new, 2] = state, rank, used | chosen
                queue[new, 3] = fitting & touching[tile] & ~used
                slots[path] = (rank + 1) * (mask & 1)  # Slot 0 is for what is no word.

            for path in range(paths):
                slot = slots[path]
                worth = worths[slot] * (seen[slot] != board + 1)
                seen[slot] = board + 1
                count += worth > 0
                score += worth

            kept = 0  # Paths with no choice left are dropped.
            for path in range(2 * paths):
                at, choices = kept & LOW_HALF, queue[path, 3]
                queue[at, 0], queue[at, 1], queue[at, 2], queue[at, 3] = (
                    queue[path, 0],
                    queue[path, 1],
                    queue[path, 2],
                    choices,
                )
                kept += choices != 0
            paths = kept
        totals[board, 0], totals[board, 1] = (-1 if paths else count), score
