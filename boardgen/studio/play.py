"""A game at the screen. The page keeps only a seed and its moves, and the engine plays them again."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from boardgen.config.model import Layout
from boardgen.core.rulebook import Value, say, special_designs
from boardgen.core.table import Piece, Special
from boardgen.engine.moves import Choice, Turn
from boardgen.games import game_of
from boardgen.runtime.progress import Progress
from boardgen.studio.pictures import Album, as_printed

if TYPE_CHECKING:
    from boardgen.playtest.match import Match

_MOVES_TOLD = 200
_GAP = "…"  # Where the page puts a cell's name.
_LABELS = (
    *("how-to-win", "log", "take-back", "redo", "hint", "new-game", "earlier", "again", "rules"),
    *("piece", "all", "thinking", "aimed", "ways"),
)


def play(
    layout: Layout, folder: Path, progress: Progress, *, seed: int, moves: Sequence[str], bot: str | None
) -> dict[str, Any]:
    """The position after these moves, and what `bot` would do next."""
    from boardgen.playtest.match import Match

    match = Match(as_printed(layout), seed=seed, timed=False, progress=progress)
    positions = {0: match.position}  # As each turn began.
    played = None
    for number, move in enumerate([None, *moves]):
        played = match.play(move) if move is not None else None
        # A turn can also end on a roll or a card, with no move.
        while True:
            if number > len(moves) - _MOVES_TOLD and match.turn not in positions:
                positions[match.turn] = match.position
            if not match.needs_chance:
                break
            match.roll()
    screen = _Screen(match)
    told = [turn for turn in positions if turn + 1 in positions]
    return {
        **screen.position(),
        "turns": [screen.turn(match.turns[turn], positions[turn], positions[turn + 1]) for turn in told],
        "path": [str(cell) for cell in played.path] if played else [],
        "suggestion": match.suggest(bot).text if bot and not match.over else None,
        "pictures": screen.album.pictures,
    }


class _Screen:
    """A match in pictures, and in the words and language of its rules sheet."""

    def __init__(self, match: "Match") -> None:
        from boardgen.theme.words.phrases import Translator

        self._match = match
        self._scene = match.scene()
        self._narrator = game_of(match.layout).narrator(match.layout)
        self._table = replace(self._scene.table, goals=self._narrator.homes())
        self._translator = Translator(match.layout.language, theme=self._table.theme, printed=False)
        self._words = self._translator.plain
        self.album = Album(self._table, game_of(match.layout).editor())

    def position(self) -> dict[str, Any]:
        match, narrator, words = self._match, self._narrator, self._words
        whole = match.choices(whole=True)
        shown = None if match.over else self._chance(match.chance)
        board = self.album.board()
        for goal, zone in zip(board["goals"], self._table.goals, strict=True):
            goal["words"] = words(say("play.home", names=narrator.names(zone.seats)))
        return {
            "language": self._translator.code,
            "labels": {name: words(say(f"play.label.{name}", cell=_GAP)) for name in _LABELS}
            | {"specials": words(say("spaces.heading"))},
            "howToWin": self._lines(narrator.how_to_win()),
            "specials": [self._special(*design) for design in special_designs(narrator.table).items()],
            "board": board,
            "trails": [[str(cell) for cell in arrow.path] for arrow in self._scene.arrows],
            "seats": [self._seat(seat, lost) for seat, lost in enumerate(narrator.losses(match.position))],
            "player": match.player,
            "over": match.over,
            "chance": shown,
            "choices": [self._choice(choice, whole) for choice in match.choices()],
            "card": self._last_card(),
            "turn": match.turn,
            **self._banner(),
        }

    def turn(self, turn: Turn, before: Any, after: Any) -> dict[str, Any]:
        story = self._lines(self._narrator.story(turn, before, after))
        return {"player": turn.player, "chance": self._chance(turn.chance), "story": story, "moved": bool(turn.moves)}

    def _last_card(self) -> dict[str, Any] | None:
        """It stays on show until its player's next turn is over."""
        for turn in reversed(self._match.turns[-len(self._table.seats) :]):
            if turn.cards:
                return {"player": turn.player, "text": self._table.cards[turn.cards[-1]].text}
        return None

    def _banner(self) -> dict[str, Any]:
        match, narrator = self._match, self._narrator
        if outcome := match.outcome:
            heading, lines = narrator.headline(outcome), list(narrator.reasons(match, outcome))
        else:
            heading = say("play.extra-turn" if match.extra_turn else "play.turn", name=narrator.name(match.player))
            lines = [narrator.prompt(match)]
        seats = outcome.winners if outcome else (match.player,)
        return {"heading": self._words(heading), "prompt": " ".join(self._lines(lines)), "about": seats}

    def _seat(self, seat: int, lost: int) -> dict[str, Any]:
        return {
            "name": self._words(self._narrator.name(seat)),
            "picture": self.album.portrait(seat),
            "score": self._words(self._narrator.standing(self._match, seat)),
            "lost": lost,
            "notes": self._lines(
                [say("play.lost", count=lost)] * (lost > 0) + [say("play.resting")] * (seat in self._match.resting)
            ),
        }

    def _special(self, marker: Piece, special: Special) -> dict[str, Any]:
        """A marker that has been used up is no longer on the board."""
        marked = (
            placed.cell for placed in self._table.placements if placed.piece.special and placed.cell in special.cells
        )
        return {
            "name": special.name,
            "effects": " ".join(self._lines(self._narrator.effects_of(special))),
            "picture": self.album.piece(marker),
            "cells": list(map(str, marked)),
        }

    def _chance(self, label: str | None) -> dict[str, str] | None:
        side = next((side for piece in self._table.stock for side in piece.sides if side.label == label), None)
        return {"words": self._words(self._narrator.shown(side)), "picture": self.album.side(side)} if side else None

    def _choice(self, choice: Choice, whole: list[Choice]) -> dict[str, Any]:
        # A choice with no space of its own, such as a spin, is offered on each space that it can lead to.
        leads_to = [choice] if choice.target else [move for move in whole if move.verb == choice.verb and move.target]
        return {
            "text": choice.text,
            "words": self._words(self._narrator.offer(self._match, choice, choice.target or "")),
            "group": self._words(self._narrator.offer(self._match, choice, _GAP)),
            "cost": choice.cost,
            "origin": choice.origin and str(choice.origin),
            "target": choice.target and str(choice.target),
            "targets": [str(move.target) for move in leads_to],
            "path": [str(cell) for cell in choice.path],
        }

    def _lines(self, values: Iterable[Value]) -> list[str]:
        return [line for line in map(self._words, values) if line]
