"""The search itself: simple paths in a graph that a DAWG accepts.

It is plain Python over flat arrays, so it runs as it is on one small board, and compiled on
the rest. `encoders.dawg` describes the table.
"""

from unpuzzle.native import Int64s, UInt8s, UInt32s, popcount

LOW_HALF = NO_TILE = 0xFFFFFFFF
#: Where word tiles multiply by this much, sums might outgrow 64 bits, so a kernel gives up.
HUGE_FACTOR = 1 << 20
#: `tally` holds the steps taken, the words found, their tiles, and the rank where steps ran out.
STEPS, WORDS, TILES, STUCK_AT = range(4)


def search(
    table: Int64s,
    lengths: UInt8s,
    starts: UInt32s,
    neighbours: UInt32s,
    heads: UInt8s,
    tails: UInt32s,
    spellings: UInt8s,
    values: Int64s,
    factors: UInt8s,
    entries: UInt32s,
    depth_of: UInt8s,
    path: UInt32s,
    states: Int64s,
    stack: Int64s,
    ranks: UInt32s,
    sizes: UInt8s,
    worths: Int64s,
    slots: UInt32s,
    found: UInt32s,
    tally: Int64s,
    origins: UInt32s,
    origin_count: int,
    min_length: int,
    has_bonuses: int,
    allowance: int,
) -> bool:
    """Find the words that start at these tiles, each by its best path, or run out of steps.

    A tile's first symbol is its head; `tails` points to any more in `spellings`, ended by a 0.
    Each word gets an entry in `ranks`, `sizes` and `worths`, and a slot in `found` for its tiles.
    The slot has a place for each letter, since a better path may take more tiles.
    """
    steps = 0
    states[0] = 0
    for index in range(origin_count):
        stack[0] = origin = origins[index]
        top = table[0] >> heads[origin] & 1
        while top:
            top -= 1
            tile, depth = stack[top] & LOW_HALF, stack[top] >> 32
            state, rank = states[depth] & LOW_HALF, states[depth] >> 32
            steps += 1
            if steps > allowance:
                tally[STUCK_AT] = rank
                return False

            mask, symbol, more = table[state], heads[tile], tails[tile]
            while True:
                arc = (table[state + 1] >> 32) + popcount(mask & (1 << symbol) - 1)
                state = 2 * arc & LOW_HALF
                mask = table[state]
                rank = rank + table[state + 1] & LOW_HALF
                if not more:
                    break
                symbol = spellings[more]
                more = more + 1 if spellings[more + 1] else 0
                if not mask >> symbol & 1:
                    mask = 0
                    break
            path[depth], depth_of[tile], states[depth + 1] = tile, depth, rank << 32 | state

            if mask & 1 and (has_bonuses or not entries[rank]) and lengths[rank] >= min_length:
                value, factor = 0, 1
                for step in range(depth + 1 if has_bonuses else 0):
                    value, factor = value + values[path[step]], factor * factors[path[step]]
                    if factor >= HUGE_FACTOR:
                        tally[STUCK_AT] = rank
                        return False
                if not entries[rank]:
                    entry = tally[WORDS]
                    ranks[entry], worths[entry], slots[entry] = rank, -1, tally[TILES]
                    entries[rank] = tally[WORDS] = entry + 1
                    tally[TILES] += lengths[rank]
                entry = entries[rank] - 1
                if value * factor > worths[entry]:
                    worths[entry], sizes[entry] = value * factor, depth + 1
                    for step in range(lengths[rank]):
                        found[slots[entry] + step] = path[step] if step <= depth else NO_TILE

            # Every neighbour is written, and kept only if it fits: a branch here would be
            # mispredicted half the time. A tile is on the path if the path agrees about its depth.
            for link in range(starts[tile], starts[tile + 1]):
                other = neighbours[link]
                place = depth_of[other]
                stack[top] = depth + 1 << 32 | other
                top += mask >> heads[other] & ((place > depth) | (path[place] != other))
    tally[STEPS] += steps
    return True
