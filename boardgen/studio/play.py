"""A game at the screen. The page keeps only a seed and its moves, and the engine plays them again."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from boardgen.config.model import Layout
from boardgen.core.table import Kind
from boardgen.engine.moves import Choice
from boardgen.runtime.progress import Progress
from boardgen.studio.pictures import Album, chance_piece

if TYPE_CHECKING:
    from boardgen.playtest.match import Match

_TURNS_SHOWN = 200


def play(
    layout: Layout, folder: Path, progress: Progress, *, seed: int, moves: Sequence[str], bot: str | None
) -> dict[str, Any]:
    """The position after these moves, and what `bot` would do next."""
    from boardgen.playtest.match import Match

    match = Match(layout, seed=seed, progress=progress)
    played = None
    _roll(match)
    for move in moves:
        played = match.play(move)
        _roll(match)
    return {
        **_position(match),
        "path": [str(cell) for cell in played.path] if played else [],
        "suggestion": match.suggest(bot).text if bot and not match.over else None,
    }


def _roll(match: "Match") -> None:
    while match.needs_chance:
        match.roll()


def _position(match: "Match") -> dict[str, Any]:
    scene = match.scene()
    album, outcome = Album(scene.table), match.outcome
    sides = {side.label: album.side(side) for side in chance_piece(scene.table).sides}
    frogs = {piece.seat: album.piece(piece) for piece in scene.table.pieces(Kind.FROG)}
    whole = match.choices(whole=True)

    def chance(label: object) -> dict[str, str] | None:
        return None if label is None else {"label": str(label), "picture": sides[str(label)]}

    return {
        "board": album.board(),
        "trails": [[str(cell) for cell in arrow.path] for arrow in scene.arrows],
        "seats": [
            {"name": seat.name, "picture": frogs[index], "score": match.scores[index]}
            for index, seat in enumerate(scene.table.seats)
        ],
        "unit": next((tray.holds for tray in scene.table.trays if tray.seat is not None), "point"),
        "player": match.player,
        "device": chance_piece(scene.table).face,
        "chance": None if outcome else chance(match.chance),
        "choices": [_choice(choice, whole) for choice in match.choices()],
        "turn": len(match.turns),
        "turns": [
            {"player": turn.player, "chance": chance(turn.chance), "moves": [move.text for move in turn.moves]}
            for turn in match.turns[-_TURNS_SHOWN:]
        ],
        "outcome": outcome and {"ending": outcome.ending, "winners": list(outcome.winners)},
        "pictures": album.pictures,
    }


def _choice(choice: Choice, whole: list[Choice]) -> dict[str, Any]:
    # A choice with no space of its own, such as a spin, is offered on each space that it can lead to.
    leads_to = [choice] if choice.target else [each for each in whole if each.verb == choice.verb and each.target]
    return {
        "text": choice.text,
        "verb": choice.verb,
        "cost": choice.cost,
        "origin": choice.origin and str(choice.origin),
        "targets": [str(each.target) for each in leads_to],
        "path": [str(cell) for cell in choice.path],
    }
