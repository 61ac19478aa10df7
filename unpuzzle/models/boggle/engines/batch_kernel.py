"""Scores many boards of up to 64 tiles, with sets of tiles as bits. It runs only compiled.

A depth-first search waits at every step for a branch that it cannot predict. Here all the
unfinished paths take one step each, in a loop without such a branch, so the processor works on
several at once. Masking an index with LOW_HALF tells the compiler that it is not negative.
"""

import numpy as np

from unpuzzle.models.boggle.engines.kernel import LOW_HALF, Buffer, popcount

MAX_TILES = 64

#: A board that needs more steps or entries than this is left to the depth-first kernel.
_STEPS, _QUEUE = 200_000, 3 << 15
_GROUPS = 4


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
    """Fill in each board's count and score, or -1, for under 65,535 boards. See `kernel.search`."""
    tiles, bits = len(touching), symbols // _GROUPS + 1
    # A path is three entries: its rank and state, the tiles that it used, and its choices.
    paths, longer = np.empty(_QUEUE, np.int64), np.empty(_QUEUE, np.int64)
    words = np.empty(_STEPS + 1, np.uint32)
    seen = np.zeros(len(points), np.uint16)
    # For each subset of each quarter of the alphabet, the tiles that begin with one of its symbols.
    holders = np.zeros(_GROUPS << bits, np.int64)
    by_symbol = np.zeros(64, np.int64)

    def fitting(mask: int) -> int:
        found = 0
        for group in range(_GROUPS):
            found |= holders[(mask & (1 << bits) - 1) * _GROUPS + group & LOW_HALF]
            mask >>= bits
        return found

    for board in range(len(totals)):
        head, tail = heads[board * tiles :], tails[board * tiles :]
        by_symbol[:] = 0
        for tile in range(tiles):
            by_symbol[head[tile]] |= 1 << tile
        for bit in range(bits):
            with_it = holders[_GROUPS << bit :]
            for group in range(_GROUPS):
                with_it[group] = by_symbol[group * bits + bit]
            for entry in range(_GROUPS, _GROUPS << bit):
                with_it[entry] = holders[entry] | with_it[entry % _GROUPS]

        paths[0], paths[1], paths[2] = 0, 0, fitting(table[0])
        end, ended, allowance = 3 * (paths[2] != 0), 0, 3 * _STEPS
        while 0 < end < min(allowance, _QUEUE // 2 - 3):
            allowance -= end
            kept = 0
            # Each path takes its next choice. Whatever is written counts only if it has a future.
            for path in range(end // 3):
                place, used, choices = paths[3 * path], paths[3 * path + 1], paths[3 * path + 2]
                chosen, at = choices & -choices, kept & LOW_HALF
                longer[at], longer[at + 1], longer[at + 2] = place, used, choices ^ chosen
                kept += 3 * (choices != chosen)

                state, tile = place & LOW_HALF, popcount(chosen - 1)
                arc = (table[state + 1] >> 32) + popcount(table[state] & (1 << head[tile]) - 1)
                state = 2 * arc & LOW_HALF
                mask, rank, more = table[state], (place >> 32) + table[state + 1], tail[tile]
                while more and mask:
                    symbol = spellings[more]
                    if mask >> symbol & 1:
                        arc = (table[state + 1] >> 32) + popcount(mask & (1 << symbol) - 1)
                        state = 2 * arc & LOW_HALF
                        mask, rank = table[state], rank + table[state + 1]
                    else:
                        mask = 0
                    more = more + 1 if spellings[more + 1] else 0

                choices, at = fitting(mask) & touching[tile] & ~used, kept & LOW_HALF
                longer[at], longer[at + 1], longer[at + 2] = (
                    rank << 32 | state,
                    used | chosen,
                    choices,
                )
                kept += 3 * (choices != 0)
                words[ended & LOW_HALF] = rank
                ended += mask & 1
            paths, longer, end = longer, paths, kept

        count = score = 0
        for word in words[:ended]:
            worth = points[word] * (seen[word] != board + 1)
            seen[word] = board + 1
            count += worth > 0
            score += worth
        totals[board, 0], totals[board, 1] = (-1 if end else count), score
