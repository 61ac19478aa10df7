"""Scores many boards of up to 64 tiles, with sets of tiles as bits. It runs only compiled.

A depth-first search waits at every step for a branch that it cannot predict. Here all the
unfinished paths take one step each, in loops without such a branch, so the processor works on
several at once. One loop fetches the nodes and another uses them, so neither waits for memory.
"""

from unpuzzle.models.boggle.engines.kernel import HUGE_FACTOR, LOW_HALF
from unpuzzle.native import Int64s, UInt8s, UInt16s, UInt32s, popcount

MAX_TILES = 64
#: For one call, since `seen` holds a board's number.
MAX_BOARDS = 0xFFFF

#: A board that needs more steps or entries than this is left to the depth-first kernel.
_STEPS, _QUEUE = 200_000, 4 << 15
#: A call ends after so many, which take a fraction of a second.
_STEPS_PER_CALL = 10_000_000
_GROUPS = 4

#: The length and type of the parameters from `paths` to `tile_sets`.
SCRATCH = (
    *((length, "i8") for length in (_QUEUE, _QUEUE, _GROUPS << 16, 64, MAX_TILES)),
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
    below: Int64s,
    words: UInt32s,
    tile_sets: Int64s,
    worths: Int64s,
    seen: UInt16s,
    boards: int,
    tiles: int,
    symbols: int,
    has_values: int,
) -> int:
    """Fill in boards' counts, or -1, and their scores, and say for how many. See `kernel.search`.

    `points` are by a word's length, and -1 where that is too short.

    A path is four entries: its node's mask, its node's first arc with its rank, the tiles that it
    used, and its choices or, in `longer`, its last tile. For each subset of each quarter of the
    alphabet, `holders` has the tiles that begin with a symbol of it. For each tile, `below` has the
    symbols before its first.
    """
    bits = symbols // _GROUPS + 1

    def fitting(mask: int) -> int:
        found = 0
        for group in range(_GROUPS):
            found |= holders[(mask & (1 << bits) - 1) * _GROUPS + group]
            mask >>= bits
        return found

    def put(queue: "Int64s", at: int, mask: int, place: int, used: int, choices: int) -> None:
        queue[at], queue[at + 1], queue[at + 2], queue[at + 3] = mask, place, used, choices

    def got(queue: "Int64s", at: int) -> tuple[int, int, int, int]:
        return queue[at], queue[at + 1], queue[at + 2], queue[at + 3]

    def following(place: int, lower_symbols: int) -> tuple[int, int]:
        state = 2 * ((place >> 32) + popcount(lower_symbols))
        return table[state], table[state + 1] + (place & LOW_HALF)

    steps = 0
    for board in range(boards):
        if steps > _STEPS_PER_CALL:
            return board
        first = board * tiles
        for symbol in range(64):
            by_symbol[symbol] = 0
        has_tails = False
        for tile in range(tiles):
            has_tails |= tails[first + tile] != 0
            by_symbol[heads[first + tile]] |= 1 << tile
            below[tile] = (1 << heads[first + tile]) - 1
        for group in range(_GROUPS):
            holders[group] = 0
        for bit in range(bits):
            for entry in range(_GROUPS << bit):
                with_it = by_symbol[entry % _GROUPS * bits + bit]
                holders[entry + (_GROUPS << bit)] = holders[entry] | with_it

        put(paths, 0, table[0], table[1] & ~LOW_HALF, 0, fitting(table[0]))
        live, ended, last_step = int(paths[3] != 0), 0, steps + _STEPS
        while 0 < live < min(last_step - steps, _QUEUE // 8):
            steps += live
            kept = 0
            # Each path takes its next choice. Whatever is written counts only if it has a future.
            for path in range(live):
                mask, place, used, choices = got(paths, 4 * path)
                others, tile = choices & choices - 1, popcount(~choices & choices - 1)
                put(paths, kept, mask, place, used, others)
                kept += 4 * (others != 0)
                mask, place = following(place, mask & below[tile])
                put(longer, 4 * path, mask, place, used | choices ^ others, tile)
            for path in range(live if has_tails else 0):
                mask, place, used, tile = got(longer, 4 * path)
                more = tails[first + tile]
                while more and mask:
                    symbol = spellings[more]
                    if mask >> symbol & 1:
                        mask, place = following(place, mask & (1 << symbol) - 1)
                    else:
                        mask = 0
                    more = more + 1 if spellings[more + 1] else 0
                put(longer, 4 * path, mask, place, used, tile)
            for path in range(live):
                mask, place, used, tile = got(longer, 4 * path)
                choices = fitting(mask) & touching[tile] & ~used
                put(paths, kept, mask, place, used, choices)
                kept += 4 * (choices != 0)
                words[ended], tile_sets[ended] = place & LOW_HALF, used
                ended += mask & 1
            live = kept // 4

        count, score, is_exact = 0, 0, not live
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
                is_exact &= factor < HUGE_FACTOR
                before = 0 if is_new else worths[word]
                worths[word] = max(before, value * factor)
                score += worths[word] - before
        totals[2 * board], totals[2 * board + 1] = (count if is_exact else -1), score
    return boards
