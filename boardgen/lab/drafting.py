"""First drafts for `invent`: a game's own, in a maker's looks and with what they keep."""

import random
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import repeat

from boardgen.config.model import Layout
from boardgen.config.sections.players import Player
from boardgen.core.board import Board
from boardgen.core.errors import ConfigError, InputError
from boardgen.games import game_of
from boardgen.games.designer import OUTLINE, RULES, SPACES, Brief, Data, scattered_spaces, with_kept
from boardgen.games.loading import from_data
from boardgen.lab.owned import OwnedKits


class Drafter:
    def __init__(
        self, like: Layout, brief: Brief, kept: Collection[str], owned: OwnedKits | None, rng: random.Random
    ) -> None:
        self.owned, self.rng = owned, rng
        self._like, self._data, self._designer = like, like.to_data(), game_of(like).designer()
        if owned and any(space.to for space in like.spaces):  # a printed marker names the cell that it leads to
            kept = {*kept, SPACES}
        self._kept = [aspect for aspect in self._designer.aspects if aspect in kept]
        self.free_aspects = set(self._designer.aspects) - {*kept, OUTLINE}
        rules = self._data["rules"] if RULES in kept else {}
        self._brief = replace(brief, most=owned.counts(like) if owned else {}, rules=rules)
        self._outlines: Iterator[Board | None] = repeat(brief.outline)
        if set(kept) - {RULES, self._designer.chance}:  # the others are places on its board
            if brief.size or brief.outline:
                raise InputError("What you keep lies on the config's own board.\n    Leave out the size or outline.")
            self._outlines = repeat(like.board.map)
        elif owned and not (brief.size or brief.outline):
            self._outlines = owned.outlines(like, rng)

    def draft(self) -> Layout | None:
        """None when this attempt came to nothing."""
        if (draft := self._designer.draft(replace(self._brief, outline=next(self._outlines)), self.rng)) is None:
            return None
        paths = (path for aspect in self._kept for path in self._designer.aspects[aspect])
        data = with_kept(self._dressed(draft), self._data, paths)
        try:
            if self._like.spaces and SPACES not in self._kept:
                data["spaces"] = scattered_spaces(self._like, self._designer.plain_cells(from_data(data)), self.rng)
            return None if data["spaces"] is None else from_data(data)
        except ConfigError:
            return None

    def _dressed(self, draft: Data) -> Data:
        """With all of the maker's config that the draft does not decide."""
        looks = [{key: each[key] for key in Player.options() if key in each} for each in self._data["players"]]
        players = [(looks[seat] if seat < len(looks) else {}) | each for seat, each in enumerate(draft["players"])]
        rules = self._data["rules"] | draft.get("rules", {})
        return self._data | draft | {"players": players, "rules": rules, "spaces": [], "supply": {}}

    def no_room(self) -> InputError:
        game = f"a {self._brief.players}-player game of {self._like.game}"
        if self.owned:
            return InputError(f"--have: your pieces do not make {game}.\n    Ask for the players that your kits have.")
        return InputError(
            f"There is no room for {game} on that board.\n    Give a larger size or outline, in one piece."
        )
