"""Invent layouts: draft many, cull them with proofs and cheap bots, and keep those that pass on a fresh seed."""

import os
import random
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import islice, repeat
from pathlib import Path
from typing import Any

from boardgen.config.model import FORMAT, Layout
from boardgen.config.sections.players import Player
from boardgen.config.writing import to_yaml
from boardgen.core.board import Board
from boardgen.core.errors import ConfigError, InputError
from boardgen.games import game_of
from boardgen.games.designer import OUTLINE, RULES, SPACES, Brief, Data, scattered_spaces, with_kept
from boardgen.games.findings import Style
from boardgen.games.loading import from_data, load
from boardgen.kit.verdict import print_findings
from boardgen.lab.briefs import checked_budget, read_brief, read_kept, relative_to, require_room, wanted_turns
from boardgen.lab.candidates import COST_OF_A_CANDIDATE, Candidate, Neighbourhood
from boardgen.lab.cluster import open_arena
from boardgen.lab.owned import OwnedKits
from boardgen.lab.screen import Screen
from boardgen.media.printing.spools import with_spools
from boardgen.playtest import gauges
from boardgen.playtest.arena import BudgetSpentError
from boardgen.playtest.tally import Tally
from boardgen.playtest.wording import of_a_search
from boardgen.runtime.files import write_atomically
from boardgen.runtime.progress import SAVING, Progress, silent
from boardgen.theme.resolving import theme_of
from boardgen.theme.words.names import settle

DEFAULT_COUNT = 4
MOST_LAYOUTS = 24
BOOKLET = "contact-sheet.pdf"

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
    interrupted: bool = False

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
    like: Layout,
    output: str | os.PathLike[str],
    *,
    size: str | None = None,
    outline: str | os.PathLike[str] | None = None,
    players: int = 2,
    minutes: float | None = None,
    count: int = DEFAULT_COUNT,
    keep: Collection[str] = (),
    owned: OwnedKits | None = None,
    budget: int | None = None,
    force: bool = False,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress = silent,
    scheduler: str | None = None,
) -> Invention:
    """Write different layouts that pass a strict check, and a booklet of them. Ctrl-C keeps those found so far.

    They have the looks and the special spaces of `like`, and whatever else of it `keep` names.
    """
    from boardgen.media.paper.booklet import LayoutPage, booklet

    folder, rng = Path(output), random.Random(f"invent {seed}")
    brief, turns = read_brief(players, size, outline), wanted_turns(minutes, players)
    drafter = Drafter(like, brief, read_kept(keep, like, owned is not None), owned, rng)
    if not 1 <= count <= MOST_LAYOUTS:
        raise InputError(f"{count} layouts is outside the limit of 1 to {MOST_LAYOUTS}.")
    budget = checked_budget(budget, players, count)
    paths = [folder / f"{like.game}-{number}.yaml" for number in range(1, count + 1)]
    sheet = folder / BOOKLET
    for path in (*paths, sheet):
        require_room(path, force)

    titles = _titles(like, count, rng)
    ending = None
    with open_arena(scheduler, workers, progress) as arena:
        arena.budget, arena.stage = budget, "Trying layouts"
        search = _Search(drafter, Screen(arena, rng, turns), seed)
        try:
            search.run(count)
        except BudgetSpentError:
            ending = "budget"
        except KeyboardInterrupt:
            ending = "stopped"

    progress(SAVING, 0, None)
    made = tuple(_write(*find, title, path) for find, title, path in zip(search.found, titles, paths, strict=False))
    if made:
        pages = [LayoutPage(_as_printed(find.layout), find.path.name, find.tally) for find in made]
        write_atomically(sheet, booklet(pages, _as_printed(like)))
    summary = of_a_search("invented", len(made), count, ending, budget)
    return Invention(
        made, sheet if made else None, len(made) == count, summary, round(arena.spent), ending == "stopped"
    )


def _titles(like: Layout, count: int, rng: random.Random) -> list[str]:
    """The stock game's get names of their own. A maker's are numbered after theirs, in whatever language it is."""
    stock = from_data({"game": like.game})
    if (like.title, like.language, like.theme) == (stock.title, stock.language, stock.theme):
        return rng.sample([f"{name} {water}" for name in _NAMES for water in _WATERS], count)
    return [f"{like.title[:_LONGEST_STEM]} {number + 2}" for number in range(count)]


def _as_printed(layout: Layout) -> Layout:
    """With the names and colours that its kit would have."""
    return settle(with_spools(layout), theme_of(layout)).layout


def _write(layout: Layout, tally: Tally, title: str, path: Path) -> Invented:
    """A short config: only what differs from the stock game in the same theme and language."""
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

    def __init__(self, drafter: "Drafter", screen: Screen, seed: int) -> None:
        self.drafter, self.screen, self.seed = drafter, screen, seed
        self.found: list[tuple[Layout, Tally]] = []
        self._found_pieces: list[frozenset[object]] = []
        self._drafted: set[Layout] = set()
        self._repaired: set[Candidate] = set()

    def run(self, count: int) -> None:
        batch = self._drafts(_BATCH)
        if not batch:
            raise self.drafter.no_room()
        self.screen.calibrate(batch[:_CALIBRATION_DRAFTS], _CALIBRATION_GAMES)
        while True:
            before = len(self.found)
            for candidate in self.screen.shortlist(batch):
                self._try(candidate)
                if len(self.found) == count:
                    return
            batch = self._repairs(_BATCH * 2 // 3) if len(self.found) == before else []
            batch += self._drafts(_BATCH - len(batch))

    def _try(self, candidate: Candidate) -> None:
        if not self.screen.promising(candidate) or not self._is_new(candidate):
            return
        if owned := self.drafter.owned:
            layout = owned.fitted(candidate.layout, self.seed, self.screen.arena)
        else:
            layout = None if print_findings(candidate.layout) else candidate.layout
        if layout and (judgement := self.screen.confirm(candidate)):
            self.found.append((layout, judgement.tallies[Style.EXPERT]))
            self._found_pieces.append(self._pieces(layout))

    def _drafts(self, count: int) -> list[Candidate]:
        def attempts() -> Iterator[Candidate]:
            for _ in range(count * _ATTEMPTS_A_DRAFT):
                self.screen.arena.charge(COST_OF_A_CANDIDATE / _ATTEMPTS_A_DRAFT)
                if (layout := self.drafter.draft()) and layout not in self._drafted:
                    self._drafted.add(layout)
                    yield Candidate(layout, owned=self.drafter.owned)

        return list(islice((draft for draft in attempts() if not draft.disproofs and self._is_new(draft)), count))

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
        pieces = self._pieces(candidate.layout) if self.found else frozenset()
        return all(len(pieces & other) <= _MOST_IN_COMMON * len(pieces | other) for other in self._found_pieces)

    def _pieces(self, layout: Layout) -> frozenset[object]:
        return frozenset((placed.piece.face, placed.cell) for placed in game_of(layout).table(layout).placements)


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
        if (draft := self._draft(replace(self._brief, outline=next(self._outlines)), self.rng)) is None:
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
        looks = [{key: seat[key] for key in Player.options() if key in seat} for seat in self._data["players"]]
        players = [(looks[seat] if seat < len(looks) else {}) | new for seat, new in enumerate(draft["players"])]
        rules = self._data["rules"] | draft.get("rules", {})
        return self._data | draft | {"players": players, "rules": rules, "spaces": [], "supply": {}}

    def no_room(self) -> InputError:
        game = f"a {self._brief.players}-player game of {self._like.game}"
        if self.owned:
            return InputError(f"--have: your pieces do not make {game}.\n    Ask for the players that your kits have.")
        return InputError(
            f"There is no room for {game} on that board.\n    Give a larger size or outline, in one piece."
        )
