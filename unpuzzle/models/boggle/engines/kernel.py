"""The search itself: simple paths in a graph that a DAWG accepts.

It is plain Python over flat arrays, so it runs as it is on one small board, and compiled on
the rest. `encoders.dawg` describes the table.
"""

from unpuzzle.native import Int64s, UInt8s, UInt32s, popcount

LOW_HALF = 0xFFFFFFFF
#: `tally` holds the steps taken, the words found, their tiles, and the rank where steps ran out.
STEPS, WORDS, TILES, STUCK_AT = range(4)


def search(
    table: Int64s,
    points: UInt8s,
    starts: UInt32s,
    neighbours: UInt32s,
    heads: UInt8s,
    tails: UInt32s,
    spellings: UInt8s,
    seen: UInt8s,
    depth_of: UInt8s,
    path: UInt32s,
    states: Int64s,
    stack: Int64s,
    ranks: UInt32s,
    sizes: UInt8s,
    found: UInt32s,
    tally: Int64s,
    origins: UInt32s,
    origin_count: int,
    allowance: int,
) -> bool:
    """Find the words that start at these tiles and are not yet `seen`, or run out of steps.

    A tile's first symbol is its head; `tails` points to any more in `spellings`, ended by a 0.
    Each word is appended to `ranks`, its tile count to `sizes`, and its tiles to `found`.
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

            if mask & 1 and not seen[rank] and points[rank]:
                seen[rank] = 1
                ranks[tally[WORDS]], sizes[tally[WORDS]] = rank, depth + 1
                for step in range(depth + 1):
                    found[tally[TILES] + step] = path[step]
                tally[WORDS] += 1
                tally[TILES] += depth + 1

            # Every neighbour is written, and kept only if it fits: a branch here would be
            # mispredicted half the time. A tile is on the path if the path agrees about its depth.
            for link in range(starts[tile], starts[tile + 1]):
                other = neighbours[link]
                place = depth_of[other]
                stack[top] = depth + 1 << 32 | other
                top += mask >> heads[other] & ((place > depth) | (path[place] != other))
    tally[STEPS] += steps
    return True
