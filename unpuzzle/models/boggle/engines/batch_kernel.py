"""Scores many boards of up to 64 tiles, with sets of tiles as bits. It runs only compiled.

A depth-first search waits at every step for a branch that it cannot predict. Here all the
unfinished paths take one step each, in a loop without such a branch, so the processor works on
several at once.
"""

from unpuzzle.models.boggle.engines.kernel import HUGE_FACTOR, LOW_HALF
from unpuzzle.native import Int64s, UInt8s, UInt16s, UInt32s, popcount

MAX_TILES = 64

#: A board that needs more steps or entries than this is left to the depth-first kernel.
_STEPS, _QUEUE = 200_000, 3 << 15
_GROUPS = 4

#: The length and type of the parameters from `paths` to `tile_sets`.
SCRATCH = (
    *((length, "i8") for length in (_QUEUE, _QUEUE, _GROUPS << 16, 64)),
    (_STEPS + 1, "u4"),
    (_STEPS + 1, "i8"),
)


def score_boards(
    table: Int64s,
    lengths: UInt8s,
    points: Int64s,
    touching: Int64s,
    spellings: UInt8s,
    heads: UInt8s,
    tails: UInt32s,
    values: Int64s,
    factors: UInt8s,
    totals: Int64s,
    paths: Int64s,
    longer: Int64s,
    holders: Int64s,
    by_symbol: Int64s,
    words: UInt32s,
    tile_sets: Int64s,
    worths: Int64s,
    seen: UInt16s,
    boards: int,
    tiles: int,
    symbols: int,
    has_values: int,
) -> int:
    """Fill in each board's count and score, or -1, for under 65,535 boards. See `kernel.search`.

    `points` are by a word's length, and -1 where that is too short.

    A path is three entries: its rank and state, the tiles that it used, and its choices. For each
    subset of each quarter of the alphabet, `holders` has the tiles that begin with a symbol of it.
    """
    bits = symbols // _GROUPS + 1

    def fitting(mask: int) -> int:
        found = 0
        for group in range(_GROUPS):
            found |= holders[(mask & (1 << bits) - 1) * _GROUPS + group]
            mask >>= bits
        return found

    for board in range(boards):
        first = board * tiles
        for symbol in range(64):
            by_symbol[symbol] = 0
        for tile in range(tiles):
            by_symbol[heads[first + tile]] |= 1 << tile
        for group in range(_GROUPS):
            holders[group] = 0
        for bit in range(bits):
            for entry in range(_GROUPS << bit):
                with_it = by_symbol[entry % _GROUPS * bits + bit]
                holders[entry + (_GROUPS << bit)] = holders[entry] | with_it

        paths[0], paths[1], paths[2] = 0, 0, fitting(table[0])
        end, ended, allowance = 3 * (paths[2] != 0), 0, 3 * _STEPS
        while 0 < end < min(allowance, _QUEUE // 2 - 3):
            allowance -= end
            kept = 0
            # Each path takes its next choice. Whatever is written counts only if it has a future.
            for path in range(end // 3):
                place, used, choices = paths[3 * path], paths[3 * path + 1], paths[3 * path + 2]
                chosen = choices & -choices
                longer[kept], longer[kept + 1], longer[kept + 2] = place, used, choices ^ chosen
                kept += 3 * (choices != chosen)

                state, tile = place & LOW_HALF, popcount(chosen - 1)
                arc = (table[state + 1] >> 32) + popcount(
                    table[state] & (1 << heads[first + tile]) - 1
                )
                state = 2 * arc & LOW_HALF
                mask, rank, more = (
                    table[state],
                    (place >> 32) + table[state + 1],
                    tails[first + tile],
                )
                while more and mask:
                    symbol = spellings[more]
                    if mask >> symbol & 1:
                        arc = (table[state + 1] >> 32) + popcount(mask & (1 << symbol) - 1)
                        state = 2 * arc & LOW_HALF
                        mask, rank = table[state], rank + table[state + 1]
                    else:
                        mask = 0
                    more = more + 1 if spellings[more + 1] else 0

                choices = fitting(mask) & touching[tile] & ~used
                longer[kept], longer[kept + 1] = rank << 32 | state, used | chosen
                longer[kept + 2] = choices
                kept += 3 * (choices != 0)
                words[ended], tile_sets[ended] = rank, used | chosen
                ended += mask & 1
            paths, longer, end = longer, paths, kept

        count = score = 0
        for index in range(ended):
            word = words[index]
            by_length = points[lengths[word]]
            is_new = (seen[word] != board + 1) & (by_length >= 0)
            seen[word] = board + 1
            count += is_new
            score += is_new * by_length
            if has_values and by_length >= 0:
                value, factor, rest = 0, 1, tile_sets[index]
                while rest and factor < HUGE_FACTOR:
                    tile = first + popcount((rest & -rest) - 1)
                    value, factor = value + values[tile], factor * factors[tile]
                    rest &= rest - 1
                end |= factor >= HUGE_FACTOR
                before = 0 if is_new else worths[word]
                worths[word] = max(before, value * factor)
                score += worths[word] - before
        totals[2 * board], totals[2 * board + 1] = (-1 if end else count), score
    return boards
