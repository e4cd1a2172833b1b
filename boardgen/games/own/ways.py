"""Which ways a move goes, and on which faces: what the engine's tables and the proofs both start from."""

from boardgen.core.board import Direction
from boardgen.games.own import keys

Way = tuple[int, int]
COMPASS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
_HEADINGS = {
    "any": range(8), "orthogonal": (0, 2, 4, 6), "diagonal": (1, 3, 5, 7), "ahead": (0,), "back": (4,),
    "sideways": (2, 6), "diagonally-ahead": (1, 7), "diagonally-back": (3, 5),
}  # fmt: skip


def ways_of(move: keys.Move, facing: Direction) -> list[Way]:
    """The columns and rows of a step or a leap. A knight's leap heads both diagonally and along its longer side."""
    headings = {COMPASS[(heading + 2 * facing) % 8] for word in move.towards for heading in _HEADINGS[word]}
    if not move.leap:
        return [way for way in COMPASS if way in headings]
    ways = set()
    for across, along in (move.leap, move.leap[::-1]):
        for east, north in COMPASS[1::2]:
            diagonal = east * (across > 0), north * (along > 0)
            if diagonal in headings or (east * (across >= along), north * (along >= across)) in headings:
                ways.add((east * across, north * along))
    return sorted(ways)


def is_allowed(move: keys.Move, face: int | str | None) -> bool:
    """`face` is None in a game with no die."""
    if face == keys.CLOCK or (move.when and face not in move.when):
        return False
    return not move.uses_roll or (isinstance(face, int) and face > 0)


def captures(move: keys.Move) -> bool:
    return move.takes or move.onto in ("rival", "either")
