"""Invent layouts: draft many, cull them with proofs and cheap bots, and keep those that pass on a fresh seed."""

import random
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import islice, repeat
from pathlib import Path
from typing import Any

from boardgen.config.model import FORMAT, Layout
from boardgen.config.section import KeyPath
from boardgen.config.sections.players import Player
from boardgen.config.writing import to_yaml
from boardgen.core.board import Board, Cell
from boardgen.core.errors import ConfigError, InputError
from boardgen.games import game_of
from boardgen.games.designer import EACH, OUTLINE, RULES, SPACES, Brief, Data, mirrors
from boardgen.games.loading import from_data, load
from boardgen.kit.verdict import as_printed
from boardgen.lab.briefs import checked_budget, read_brief, read_kept, relative_to, require_room, wanted_turns
from boardgen.lab.owned import OwnedKits
from boardgen.lab.screen import COST_OF_A_CANDIDATE, Candidate, Find, Neighbourhood, Screen
from boardgen.playtest import gauges
from boardgen.playtest.arena import Arena
from boardgen.playtest.tally import Tally
from boardgen.playtest.wording import of_a_search
from boardgen.runtime.files import FilePath, write_atomically
from boardgen.runtime.progress import SAVING
from boardgen.theme.words.names import settle

_MOST_LAYOUTS = 24
_BATCH = 72
_ATTEMPTS_A_DRAFT = 10
_CALIBRATION_DRAFTS, _CALIBRATION_GAMES = 6, 48
_MOST_IN_COMMON = 0.6
"""Of the pieces on two layouts, the share that may stand on the same spaces."""
_SETS_DEFAULTS = ("game", "theme", "language")
_LONGEST_STEM = 76  # of a title, which leaves room for its number
_NAMES = ("Heron", "Willow", "Dragonfly", "Bulrush", "Otter", "Minnow", "Kingfisher", "Moorhen", "Alder")
_WATERS = ("Mere", "Pool", "Marsh", "Lagoon", "Hollow", "Creek")


@dataclass(frozen=True)
class Invented:
    layout: Layout
    path: Path
    tally: Tally
    """The expert games that it passed."""

    def to_json(self) -> dict[str, Any]:
        played = {"minutes": gauges.minutes(self.tally.mean_turns), "playtest": self.tally.to_json()}
        return {"file": str(self.path), "title": self.layout.title, **played}


@dataclass(frozen=True)
class Invention:
    layouts: tuple[Invented, ...]
    contact_sheet: Path | None
    complete: bool
    """Whether there are as many as were asked for."""
    summary: str
    spent: int
    interrupted: bool

    def to_json(self) -> dict[str, Any]:
        return {
            "complete": self.complete,
            "interrupted": self.interrupted,
            "summary": self.summary,
            "layouts": [invented.to_json() for invented in self.layouts],
            "contact_sheet": self.contact_sheet and str(self.contact_sheet),
            "spent": self.spent,
        }


def invent(
    like: Layout, output: FilePath, size: str | None, outline: FilePath | None, players: int,
    minutes: float | None, count: int, keep: Collection[str], owned: OwnedKits | None,
    budget: int | None, force: bool, seed: int, arena: Arena,
) -> Invention:  # fmt: skip
    """Write different layouts that pass a strict check, and a booklet of them. Ctrl-C keeps those found so far.

    They have the looks and the special spaces of `like`, and whatever else of it `keep` names.
    """
    from boardgen.media.paper.booklet import LayoutPage, booklet

    folder, rng = Path(output), random.Random(f"invent {seed}")
    brief, turns = read_brief(players, size, outline), wanted_turns(minutes, players)
    drafter = Drafter(like, brief, read_kept(keep, like, owned is not None), owned, rng)
    if not 1 <= count <= _MOST_LAYOUTS:
        raise InputError(f"{count} layouts is outside the limit of 1 to {_MOST_LAYOUTS}.")
    budget = checked_budget(budget, players, count)
    paths = [folder / f"{like.game}-{number}.yaml" for number in range(1, count + 1)]
    sheet = folder / "contact-sheet.pdf"
    for path in (*paths, sheet):
        require_room(path, force)

    titles = _titles(like, count, rng)
    search = _Search(drafter, Screen(arena, seed, rng, turns), count)
    ending = arena.search("Trying layouts", budget, search.run)
    arena.progress(SAVING, 0, None)
    made = tuple(map(_write, search.found, titles, paths))
    if made:
        have = owned.manifests if owned else ()
        pages = [LayoutPage(settle(as_printed(find.layout, have)).layout, find.path.name, find.tally) for find in made]
        write_atomically(sheet, booklet(pages, settle(as_printed(like, have)).layout))
    summary, complete = of_a_search("invented", len(made), count, ending, budget), len(made) == count
    return Invention(made, sheet if made else None, complete, summary, round(arena.spent), ending == "stopped")


def _titles(like: Layout, count: int, rng: random.Random) -> list[str]:
    """The stock game's get names of their own. A maker's are numbered after theirs, in whatever language it is."""
    stock = from_data({"game": like.game})
    if (like.title, like.language, like.theme) == (stock.title, stock.language, stock.theme):
        return rng.sample([f"{name} {water}" for name in _NAMES for water in _WATERS], count)
    return [f"{like.title[:_LONGEST_STEM]} {number + 2}" for number in range(count)]


def _write(find: Find, title: str, path: Path) -> Invented:
    """A short config: only what differs from the stock game in the same theme and language."""
    layout, tally = find.layout, find.judgement.expert
    whole, data = layout.to_data(), layout.to_data(relative_to(path.parent))
    plain = from_data({"game": layout.game}).to_data()
    stock = from_data({key: whole[key] for key in _SETS_DEFAULTS}).to_data()
    differing = {}
    for key, value in data.items():
        usual = (plain if key in _SETS_DEFAULTS else stock)[key]
        if whole[key] != usual and key != "title":
            is_section = isinstance(value, dict) and key != "board"
            differing[key] = {k: v for k, v in value.items() if v != usual.get(k)} if is_section else value
    text = f"# Invented by boardgen. It passed a strict check of {tally.games:,} expert games.\n"
    write_atomically(path, text + to_yaml({"format": FORMAT, "game": layout.game, "title": title, **differing}))
    return Invented(load(path), path, tally)


class _Search:
    """Each round screens new drafts and, when those have not been enough, small changes to a near miss."""

    def __init__(self, drafter: "Drafter", screen: Screen, count: int) -> None:
        self.drafter, self.screen, self.count = drafter, screen, count
        self.found: list[Find] = []
        self._drafted: set[Layout] = set()
        self._repaired: set[Candidate] = set()

    def run(self) -> None:
        batch = self._drafts(_BATCH)
        if not batch:
            raise self.drafter.no_room()
        self.screen.calibrate(batch[:_CALIBRATION_DRAFTS], _CALIBRATION_GAMES)
        while True:
            before = len(self.found)
            for candidate in self.screen.shortlist(batch):
                if self._is_new(candidate) and (find := self.screen.confirm(candidate)):
                    self.found.append(find)
                if len(self.found) == self.count:
                    return
            batch = self._repairs(_BATCH * 2 // 3) if len(self.found) == before else []
            batch += self._drafts(_BATCH - len(batch))

    def _drafts(self, count: int) -> list[Candidate]:
        batch: list[Candidate] = []
        for _ in range(count * _ATTEMPTS_A_DRAFT):
            self.screen.arena.charge(COST_OF_A_CANDIDATE / _ATTEMPTS_A_DRAFT)
            if (layout := self.drafter.draft()) and layout not in self._drafted:
                self._drafted.add(layout)
                if not (draft := Candidate(layout, owned=self.drafter.owned)).disproofs and self._is_new(draft):
                    batch.append(draft)
            if len(batch) == count:
                break
        return batch

    def _repairs(self, count: int) -> list[Candidate]:
        misses = [miss for miss in self.screen.known if self._is_new(miss) and miss not in self._repaired]
        if (nearest := min(misses, key=self.screen.score, default=None)) is None:
            return []
        self._repaired.add(nearest)
        self.screen.arena.charge(COST_OF_A_CANDIDATE * count)
        nearby = Neighbourhood(nearest, self.drafter.free_aspects, self.drafter.rng).one_more(())
        repairs = list(islice((repair for repair in nearby if repair.layout not in self._drafted), count))
        self._drafted.update(repair.layout for repair in repairs)
        for repair in repairs:
            repair.changes = ()  # nobody has seen the miss, so a change to it costs nothing
        return [repair for repair in repairs if not repair.disproofs]

    def _is_new(self, candidate: Candidate) -> bool:
        pairs = ((candidate.pieces, find.candidate.pieces) for find in self.found)
        return all(len(mine & theirs) <= _MOST_IN_COMMON * len(mine | theirs) for mine, theirs in pairs)


class Drafter:
    """First drafts: a game's own, in a maker's looks and with what they keep."""

    def __init__(
        self, like: Layout, brief: Brief, kept: Collection[str], owned: OwnedKits | None, rng: random.Random
    ) -> None:
        self.owned, self.rng = owned, rng
        self._like, self._data, self._designer = like, like.to_data(), game_of(like).designer()
        if self._designer.draft is None:
            raise InputError(
                "invent makes new boards for hoppy-trails and frog-rush. A game of your own is yours to invent.\n"
                "    Start from one with `boardgen new --from dino-dash`, and let `boardgen tune` mend it."
            )
        self._draft = self._designer.draft
        if owned and any(space.to for space in like.spaces):  # a printed marker names the cell that it leads to
            kept = {*kept, SPACES}
        self._kept = [path for aspect, paths in self._designer.aspects.items() if aspect in kept for path in paths]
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
        if (draft := self._draft(replace(self._brief, outline=next(self._outlines)), self.rng)) is None:
            return None
        looks = [{key: seat[key] for key in Player.options() if key in seat} for seat in self._data["players"]]
        players = [(looks[seat] if seat < len(looks) else {}) | new for seat, new in enumerate(draft["players"])]
        rules = self._data["rules"] | draft.get("rules", {})
        data: Data = self._data | draft | {"players": players, "rules": rules, "spaces": [], "supply": {}}
        for path in self._kept:
            _take(data, self._data, path)
        try:
            if self._like.spaces and SPACES in self.free_aspects:
                data["spaces"] = self._scattered_spaces(self._designer.plain_cells(from_data(data)))
            return None if data["spaces"] is None else from_data(data)
        except ConfigError:
            return None

    def _scattered_spaces(self, plain: list[Cell]) -> list[Data] | None:
        """The config's special spaces, on other cells. Pairs of them follow the board's symmetry, which is fair."""
        if len(plain) < sum(len(space.cells) + isinstance(space.to, Cell) for space in self._like.spaces):
            return None
        free = self.rng.sample(plain, len(plain))
        mirror = max(mirrors(plain), key=lambda flip: len(set(map(flip, plain)).intersection(plain)))
        spaces = []
        for space, data in zip(self._like.spaces, self._data["spaces"], strict=True):
            cells: list[Cell] = []
            while len(cells) < len(space.cells):
                opposite = mirror(cells[-1]) if len(cells) % 2 else None
                cells.append(free.pop(free.index(opposite) if opposite in free else -1))
            far_end = {"to": str(free.pop())} if isinstance(space.to, Cell) else {}
            spaces.append(data | {"cells": list(map(str, cells))} | far_end)
        return spaces

    def no_room(self) -> InputError:
        game = f"a {self._brief.players}-player game of {self._like.game}"
        if self.owned:
            return InputError(f"--have: your pieces do not make {game}.\n    Ask for the players that your kits have.")
        return InputError(
            f"There is no room for {game} on that board.\n    Give a larger size or outline, in one piece."
        )


def _take(draft: Any, original: Any, path: KeyPath) -> None:
    """Give a draft the original's value at a key."""
    if path[0] == EACH:
        for mine, theirs in zip(draft, original, strict=False):
            _take(mine, theirs, path[1:])
    elif path[1:]:
        _take(draft[path[0]], original[path[0]], path[1:])
    elif path[0] in original:
        draft[path[0]] = original[path[0]]
    else:
        draft.pop(path[0], None)
