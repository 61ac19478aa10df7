"""The box characters in which lines meet."""

from collections.abc import Mapping
from itertools import product

from unpuzzle.boards.lattice import DIRECTIONS, DOWN, LEFT, RIGHT, UP, Cell

#: What is printed is drawn light, and what a player draws heavy.
LIGHT, HEAVY = 1, 2

_GLYPHS = " ╶╺╴─╼╸╾━╷┌┍┐┬┮┑┭┯╻┎┏┒┰┲┓┱┳╵└┕┘┴┶┙┵┷│├┝┤┼┾┥┽┿╽┟┢┧╁╆┪╅╈╹┖┗┚┸┺┛┹┻╿┞┡┦╀╄┩╃╇┃┠┣┨╂╊┫╉╋"
#: By the weights of the arms that go up, down, left and right.
_JOINTS = dict(zip(product(range(3), repeat=4), _GLYPHS, strict=True))
#: The weight of each arm of each character.
ARMS = {
    glyph: {way: weight for way, weight in zip(DIRECTIONS, weights, strict=True) if weight}
    for weights, glyph in _JOINTS.items()
}


def joint(arms: Mapping[Cell, int]) -> str:
    return _JOINTS[arms.get(UP, 0), arms.get(DOWN, 0), arms.get(LEFT, 0), arms.get(RIGHT, 0)]


def in_ascii(glyph: str, two_weights: bool) -> str:
    """Light strokes are dotted only where they must be told from heavy ones."""
    if not (arms := ARMS[glyph]):
        return glyph
    level, upright = "~:" if two_weights and HEAVY not in arms.values() else "-|"
    return {frozenset([LEFT, RIGHT]): level, frozenset([UP, DOWN]): upright}.get(
        frozenset(arms), "+"
    )
