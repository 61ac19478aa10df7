"""The search itself: simple paths in a graph that a DAWG accepts.

It is plain Python over flat arrays, so it runs as it is on one small board, and `compiled` hands
the same function to numba. `encoders.dawg` describes the table.
"""

from typing import Any

#: A numpy array when compiled, and a memoryview when not.
Buffer = Any

LOW_HALF = 0xFFFFFFFF
#: `tally` holds the steps taken, the entries of `found` in use, and the rank where steps ran out.
STEPS, FOUND, STUCK_AT = range(3)


def popcount(mask: int) -> int:
    return mask.bit_count()


def search(
    table: Buffer,
    points: Buffer,
    starts: Buffer,
    neighbours: Buffer,
    heads: Buffer,
    tails: Buffer,
    spellings: Buffer,
    seen: Buffer,
    depth_of: Buffer,
    path: Buffer,
    states: Buffer,
    stack: Buffer,
    found: Buffer,
    tally: Buffer,
    first_origin: int,
    last_origin: int,
    allowance: int,
) -> bool:
    """Find the words that start at these tiles and are not yet `seen`, or run out of steps.

    A tile's first symbol is its head; `tails` points to any more in `spellings`, ended by a 0.
    Each word is appended to `found` as its rank, its tile count and its tiles.
    """
    steps = 0
    states[0] = 0
    for origin in range(first_origin, last_origin):
        stack[0] = origin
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
                at = tally[FOUND]
                found[at], found[at + 1] = rank, depth + 1
                for step in range(depth + 1):
                    found[at + 2 + step] = path[step]
                tally[FOUND] = at + depth + 3

            # Every neighbour is written, and kept only if it fits: a branch here would be
            # mispredicted half the time. A tile is on the path if the path agrees about its depth.
            for link in range(starts[tile], starts[tile + 1]):
                other = neighbours[link]
                place = depth_of[other]
                stack[top & LOW_HALF] = depth + 1 << 32 | other
                top += mask >> heads[other] & ((place > depth) | (path[place] != other))
    tally[STEPS] += steps
    return True
