"""The search itself: simple paths in a graph that a DAWG accepts.

It is plain Python over flat arrays, so it runs as it is on one small board, and `compiled` hands
the same function to numba. `encoders.dawg` describes the table.
"""

from typing import Any

#: A numpy array when compiled, and a memoryview when not.
Buffer = Any

LOW_HALF = 0xFFFFFFFF
#: `tally` holds the boards searched so far, the steps taken, the entries of `found` in use, and
#: the rank near which the steps ran out.
BOARDS, STEPS, FOUND, STUCK_AT = range(4)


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
) -> tuple[int, int]:
    """The count and score of the words that start at these tiles and are not yet `seen`.

    A tile's first symbol is its head; `tails` points to any more in `spellings`, ended by a 0.
    Unless `found` is empty, each word is appended to it as its rank, its tile count and its tiles.
    The count is -1 if the search takes more steps than its allowance.
    """
    mark = tally[BOARDS] + 1
    count = score = steps = 0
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
                return -1, 0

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

            if mask & 1 and seen[rank] != mark and points[rank]:
                seen[rank] = mark
                count += 1
                score += points[rank]
                if len(found):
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
    return count, score


def score_boards(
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
    totals: Buffer,
    allowance: int,
    pause_at: int,
) -> None:
    """Fill `totals` for boards of one shape that lie end to end, until `pause_at` steps."""
    cells = len(starts) - 1
    while tally[BOARDS] < len(totals) and tally[STEPS] < pause_at:
        board = tally[BOARDS]
        start = board * cells
        count, score = search(
            table, points, starts, neighbours, heads[start:], tails[start:], spellings,
            seen, depth_of, path, states, stack, found, tally, 0, cells, allowance,
        )  # fmt: skip
        totals[board, 0], totals[board, 1] = count, score
        tally[STEPS] += allowance * (count < 0)
        tally[BOARDS] += 1
