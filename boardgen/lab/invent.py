"""Invent layouts: draft many, cull them with proofs and cheap bots, and keep those that pass on a fresh seed."""

import os
import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from boardgen.config.edit import to_yaml
from boardgen.config.model import FORMAT, Layout
from boardgen.core.barriers import counted
from boardgen.core.errors import ConfigError, InputError
from boardgen.games import game_of
from boardgen.games.base import Game
from boardgen.games.designer import OUTLINE, Brief
from boardgen.games.loading import from_data, game_named, loads
from boardgen.kit.verdict import print_findings
from boardgen.lab.briefs import checked_budget, read_brief, require_room, wanted_turns
from boardgen.lab.candidates import COST_OF_A_CANDIDATE, Candidate, Neighbourhood
from boardgen.lab.cluster import open_arena
from boardgen.lab.screen import Screen
from boardgen.playtest import gauges
from boardgen.playtest.arena import BudgetSpentError
from boardgen.playtest.tally import Tally
from boardgen.runtime.files import write_atomically
from boardgen.runtime.progress import Progress, silent

DEFAULT_COUNT = 4
MOST_LAYOUTS = 24
BUDGET_A_LAYOUT = 12_000
CONTACT_SHEET = "contact-sheet.pdf"

_BATCH = 72
_ATTEMPTS_A_DRAFT = 10
_CALIBRATION_DRAFTS, _CALIBRATION_GAMES = 6, 48
_MOST_IN_COMMON = 0.6
"""Of the pieces on two layouts, the share that may stand on the same spaces."""
_NAMES = ("Heron", "Willow", "Dragonfly", "Bulrush", "Otter", "Minnow", "Kingfisher", "Moorhen", "Alder")
_WATERS = ("Mere", "Pool", "Marsh", "Lagoon", "Hollow", "Creek")


@dataclass(frozen=True)
class Invented:
    layout: Layout
    path: Path
    tally: Tally
    """The expert games that it passed."""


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
            "layouts": [
                {"file": str(one.path), "title": one.layout.title}
                | {"minutes": gauges.minutes(one.tally.mean_turns), "playtest": one.tally.to_json()}
                for one in self.layouts
            ],
            "contact_sheet": self.contact_sheet and str(self.contact_sheet),
            "spent": self.spent,
        }


def invent(
    game: str,
    output: str | os.PathLike[str],
    *,
    size: str | None = None,
    outline: str | os.PathLike[str] | None = None,
    players: int = 2,
    minutes: float | None = None,
    count: int = DEFAULT_COUNT,
    budget: int | None = None,
    force: bool = False,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress = silent,
    scheduler: str | None = None,
) -> Invention:
    """Write different layouts that pass a strict check, and a contact sheet. Ctrl-C keeps those found so far.

    `size` is like `9x9`; `outline` is a config, or a text file that holds a map.
    """
    from boardgen.media.paper.contact_sheet import Entry, contact_sheet

    chosen, folder = game_named(game), Path(output)
    brief, turns = read_brief(players, size, outline), wanted_turns(minutes, players)
    if not 1 <= count <= MOST_LAYOUTS:
        raise InputError(f"{count} layouts is outside the limit of 1 to {MOST_LAYOUTS}.")
    budget = checked_budget(budget, BUDGET_A_LAYOUT * count)
    paths = [folder / f"{chosen.name}-{number}.yaml" for number in range(1, count + 1)]
    sheet = folder / CONTACT_SHEET
    for path in (*paths, sheet):
        require_room(path, force)

    rng = random.Random(f"invent {seed}")
    titles = rng.sample([f"{name} {water}" for name in _NAMES for water in _WATERS], count)
    ending, interrupted = "", False
    with open_arena(scheduler, workers, progress) as arena:
        arena.budget, arena.stage = budget, "Trying layouts"
        search = _Search(chosen, brief, Screen(arena, rng, turns), rng)
        try:
            search.run(count)
        except BudgetSpentError:
            ending = f" The budget of {budget:,} games ran out; raise it, or ask for another size or length."
        except KeyboardInterrupt:
            ending, interrupted = " The search was stopped.", True

    made = tuple(_write(*each, title, path) for each, title, path in zip(search.found, titles, paths, strict=False))
    if made:
        entries = [Entry(one.path.name, one.layout, game_of(one.layout).table(one.layout), one.tally) for one in made]
        write_atomically(sheet, contact_sheet(entries))
    complete = len(made) == count
    found = counted(count, "layout") if complete else f"{len(made)} of {counted(count, 'layout')}"
    summary = f"Found {found}{', each confirmed on a fresh seed' if made else ''}.{ending}"
    return Invention(made, sheet if made else None, complete, summary, round(arena.spent), interrupted)


def _write(layout: Layout, tally: Tally, title: str, path: Path) -> Invented:
    """A short config: only what differs from the stock game."""
    data, stock = layout.to_data(), from_data({"game": layout.game}).to_data()
    data["players"] = [{key: value for key, value in each.items() if value is not None} for each in data["players"]]
    data["rules"] = {key: value for key, value in data["rules"].items() if value != stock["rules"][key]}
    differing = {key: value for key, value in data.items() if value and value != stock[key]}
    text = f"# Invented by boardgen. It passed a strict check of {tally.games:,} expert games.\n"
    text += to_yaml({"format": FORMAT, "game": layout.game, "title": title, **differing})
    write_atomically(path, text)
    return Invented(loads(text, name=path.stem), path, tally)


class _Search:
    """Each round screens new drafts and, when those have not been enough, small changes to the nearest miss."""

    def __init__(self, game: Game, brief: Brief, screen: Screen, rng: random.Random) -> None:
        self.game, self.brief, self.screen, self.rng = game, brief, screen, rng
        self.found: list[tuple[Layout, Tally]] = []
        self._found_pieces: list[frozenset[object]] = []
        self._drafted: set[Layout] = set()

    def run(self, count: int) -> None:
        batch = self._drafts(_BATCH)
        if not batch:
            raise InputError(
                f"There is no room for a {self.brief.players}-player game of {self.game.name} on that board.\n"
                "    Give a larger size or outline, in one piece."
            )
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
        worth_it = self.screen.promising(candidate) and self._is_new(candidate) and not print_findings(candidate.layout)
        if worth_it and (judgement := self.screen.confirm(candidate)):
            self.found.append((candidate.layout, judgement.experts.tally))
            self._found_pieces.append(self._pieces(candidate.layout))

    def _drafts(self, count: int) -> list[Candidate]:
        def attempts() -> Iterator[Candidate]:
            for _ in range(count * _ATTEMPTS_A_DRAFT):
                self.screen.arena.charge(COST_OF_A_CANDIDATE / _ATTEMPTS_A_DRAFT)
                if data := self.game.designer().draft(self.brief, self.rng):
                    try:
                        layout = from_data({"game": self.game.name, **data})
                    except ConfigError:
                        continue
                    if layout not in self._drafted:
                        self._drafted.add(layout)
                        yield Candidate(layout)

        return list(islice((one for one in attempts() if not one.disproofs and self._is_new(one)), count))

    def _repairs(self, count: int) -> list[Candidate]:
        misses = (one for one in sorted(self.screen.known, key=self.screen.score) if self._is_new(one))
        if (nearest := next(misses, None)) is None:
            return []
        aspects = set(self.game.designer().aspects) - {OUTLINE}
        self.screen.arena.charge(COST_OF_A_CANDIDATE * count)
        repairs = islice(Neighbourhood(nearest, aspects, self.rng).one_more(()), count)
        return [repair for repair in repairs if not repair.disproofs]

    def _is_new(self, candidate: Candidate) -> bool:
        pieces = self._pieces(candidate.layout) if self.found else frozenset()
        return all(len(pieces & other) <= _MOST_IN_COMMON * len(pieces | other) for other in self._found_pieces)

    def _pieces(self, layout: Layout) -> frozenset[object]:
        return frozenset((placed.piece.face, placed.cell) for placed in self.game.table(layout).placements)
