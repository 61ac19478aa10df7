"""Jumps from many positions at once. It runs only compiled.

A position comes with a tag in its low bits: the number of the symmetry that made it.
"""

from unpuzzle.native import Int32s, Int64s, UInt32s, popcount

#: Always this many, some repeated, since a processor takes them in an instruction or two.
SYMMETRIES = 8
TAG_BITS = 3
#: A larger table would spare the sort more, and lose that in waiting for memory.
RECENT_BITS = 19
#: A slot in that table and its 31 bits must tell a position from every other.
MAX_HOLES = RECENT_BITS + 31
EIGHTS = -(-MAX_HOLES // 8)
JUMP_BITS = 16
#: A position is weighed under so many pagoda functions at once.
PAGODAS = 32
_SCATTER = 0x2545F4914F6CDD1D


def jump_all(
    images: Int64s,
    obstacles: Int64s,
    flips: Int64s,
    positions: Int64s,
    own: Int64s,
    after: Int64s,
    causes: Int64s,
    count: int,
    eights: int,
    masks: int,
) -> int:
    """Write the least image of what each legal jump leads to, and say how many there are.

    For each eight holes and each pattern of pegs on them, `images` has the pattern's images, and
    `obstacles` has masks of the jumps that it rules out. `flips` has each jump's images, tagged.
    A cause is the index of a position, and that of a jump.
    """
    end = 0
    for index in range(count):
        position = positions[index]
        for turn in range(SYMMETRIES):
            own[turn] = 0
        for eight in range(eights):
            row = (eight << 8 | position >> 8 * eight & 255) * SYMMETRIES
            for turn in range(SYMMETRIES):
                own[turn] |= images[row + turn]
        for mask in range(masks):
            allowed = -1
            for eight in range(eights):
                allowed &= ~obstacles[(eight << 8 | position >> 8 * eight & 255) * masks + mask]
            while allowed:
                jump = (mask << 6) + popcount((allowed & -allowed) - 1)
                allowed &= allowed - 1
                least = own[0] ^ flips[jump * SYMMETRIES]
                for turn in range(1, SYMMETRIES):
                    least = min(least, own[turn] ^ flips[jump * SYMMETRIES + turn])
                after[end], causes[end] = least, index << JUMP_BITS | jump
                end += 1
    return end


def drop_recent(positions: Int64s, recent: UInt32s, count: int) -> int:
    """Keep, untagged, those that a lossy hash table has not just seen."""
    # Two loops, and no branch in either, so that the many waits for memory overlap.
    for index in range(count):
        position = positions[index] >> TAG_BITS
        shuffled = position * _SCATTER & (1 << MAX_HOLES) - 1
        slot, rest = shuffled >> 31, shuffled & (1 << 31) - 1 | 1 << 31
        positions[index] = position * (recent[slot] != rest)
        recent[slot] = rest
    kept = 0
    for index in range(count):
        positions[kept] = position = positions[index]
        kept += position != 0
    return kept


def drop_repeats(ordered: Int64s, count: int) -> int:
    kept = previous = 0
    for index in range(count):
        ordered[kept] = position = ordered[index]
        kept += position != previous
        previous = position
    return kept


def drop_light(level: Int64s, weights: Int32s, count: int) -> int:
    """Keep those with no total below 0. `weights` has those of each pattern on eight holes."""
    kept = 0
    for index in range(count):
        position, signs = level[index], 0
        for pagoda in range(PAGODAS):
            total = 0
            for eight in range(EIGHTS):
                total += weights[(eight << 8 | position >> 8 * eight & 255) * PAGODAS + pagoda]
            signs |= total
        level[kept] = position
        kept += signs >> 31 & 1 == 0  # In 32 bits, twice as many fit into an instruction.
    return kept


def enter(level: Int64s, slots: Int64s, count: int, slot_bits: int) -> int:
    """Fill a hash table with each position and its index."""
    last = (1 << slot_bits) - 1
    for index in range(count):
        slot = level[index] * _SCATTER >> 64 - slot_bits & last
        while slots[2 * slot]:
            slot = slot + 1 & last
        slots[2 * slot], slots[2 * slot + 1] = level[index], index
    return count


def keep_entered(
    positions: Int64s, causes: Int64s, slots: Int64s, count: int, slot_bits: int
) -> int:
    """Keep those that are in such a table, each as its index, with its tag and its cause."""
    kept, last = 0, (1 << slot_bits) - 1
    for index in range(count):
        position, tag = positions[index] >> TAG_BITS, positions[index] & SYMMETRIES - 1
        slot = position * _SCATTER >> 64 - slot_bits & last
        while slots[2 * slot] and slots[2 * slot] != position:
            slot = slot + 1 & last
        if slots[2 * slot]:
            positions[kept], causes[kept] = slots[2 * slot + 1] << TAG_BITS | tag, causes[index]
            kept += 1
    return kept
