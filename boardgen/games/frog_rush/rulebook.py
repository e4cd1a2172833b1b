"""The rules of Frog Rush, as they stand for one layout."""

from dataclasses import replace

from boardgen.core.board import Cell, Terrain
from boardgen.core.rulebook import (
    Chapter,
    Diagram,
    Entry,
    Legend,
    Listing,
    Panel,
    Phrase,
    Rulebook,
    Sign,
    Strip,
    Words,
    list_cells,
    name_of,
    say,
    sentences,
)
from boardgen.core.table import Form, Piece, Table, Zone
from boardgen.games import sections
from boardgen.games.frog_rush.config import FrogRush
from boardgen.games.frog_rush.examples import Examples
from boardgen.games.sections import beside, chapter, only, points

_TRIPLE = 3


def rulebook(layout: FrogRush, table: Table) -> Rulebook:
    examples, diagram = Examples(layout, table), _diagram(layout, table)
    moves = examples.hop() + examples.jump() + examples.stork()
    board = say("set-up.board"), *only(layout.spaces, say("spaces.set-up"))
    space_rulings = (
        *only(any(space.to for space in layout.spaces), say("spaces.carried.rush")),
        *only(layout.rules.hop_share and any(space.to or space.turn for space in layout.spaces), say("spaces.shared")),
    )
    chapters = (
        sections.contents(table),
        sections.set_up(diagram, *board, say("rush.set-up.pieces"), order="rush.set-up.order"),
        _turn(layout, examples),
        sections.ordinary_die(table.piece("die").sides),
        chapter("rush.examples.heading", Strip(moves), when=moves),
        sections.special_spaces(table, *space_rulings, Strip(examples.special_spaces()), intro=say("spaces.rush")),
        _ending(layout, table, examples),
        _variants(layout, table, examples),
        *sections.closing(layout, _rulings(layout), *_ideas(layout)),
    )
    card = (
        (Panel((table.piece("die"),)),),
        tuple(Panel((move.chance,), (sections.close_up(move.scene),)) for move in moves if move.chance),
        sections.special_panels(table, Sign.POINT),
        _ending_panels(layout, table),
    )
    wordings = sections.wordings(layout, table)
    return Rulebook(table, say("rush.goal"), diagram, chapters, say("rush.credit"), wordings, card)


def _ending_panels(layout: FrogRush, table: Table) -> tuple[Panel, ...]:
    frog, scoring = table.piece("frog", 0), [tile for tile in _home_tiles(layout, table) if tile.pips]
    all_home = [Panel((frog, frog, frog), (zone,)) for zone in home_zones(layout) if 0 in zone.seats]
    scores = [Panel((frog, tile), (Sign.POINT, sections.signed(tile.pips))) for tile in scoring]
    return (*all_home, *scores, sections.most_wins(Sign.POINT))


def _home_tiles(layout: FrogRush, table: Table) -> list[Piece]:
    """One of each kind that a home has, the first family's if it can be."""
    tiles = {placement.cell: placement.piece for placement in table.placements if placement.piece.form is Form.TILE}
    homes = [cell for player in reversed(layout.players) for cell in layout.board.banks[player.to]]
    by_face = {tiles[cell].face: tiles[cell] for cell in homes if cell in tiles}
    return [by_face[face] for face in ("shore", "rock", "bench") if face in by_face]


def home_zones(layout: FrogRush) -> tuple[Zone, ...]:
    owners: dict[frozenset[Cell], list[int]] = {}
    for seat, player in enumerate(layout.players):
        owners.setdefault(frozenset(layout.board.banks[player.to]), []).append(seat)
    return tuple(Zone(home, tuple(seats)) for home, seats in owners.items())


def _diagram(layout: FrogRush, table: Table) -> Diagram:
    zones = home_zones(layout)
    key = []
    for seat, player in enumerate(layout.players):
        start = say("rush.key.start", name=name_of(table, seat), cells=list_cells(player.start))
        key.append(Entry(table.piece("frog", seat), start))
        for zone in zones:
            if zone.seats[-1] == seat:
                names = Listing(tuple(name_of(table, owner) for owner in zone.seats))
                key.append(Entry(zone, say("rush.key.home", names=names, cells=list_cells(zone.cells))))
    key.append(Entry(table.piece("stork"), say("rush.key.stork", cell=layout.board.stork)))
    return sections.diagram(replace(table, goals=zones), key)


def _turn(layout: FrogRush, examples: Examples) -> Chapter:
    faces = []
    if numbers := examples.numbers:
        key = "rush.face.straight" if layout.rules.straight_hops else "rush.face.number"
        faces.append(Entry(numbers[-1], say(key, numbers=Listing(tuple(side.pips for side in numbers), "or"))))
    for face in ("leapfrog", "stork"):
        if face in layout.die:
            faces.append(Entry(examples.sides[face], say(f"rush.face.{face}")))
    rolling = sentences(say("rush.turn.roll"), say("rush.turn.moving"))
    return chapter("turn.heading", rolling, Legend(tuple(faces)), say("rush.home.rule"))


def _ending(layout: FrogRush, table: Table, examples: Examples) -> Chapter:
    homes = {cell for zone in home_zones(layout) for cell in zone.cells}
    tiles = _home_tiles(layout, table)
    scores = Legend(tuple(Entry(tile, say(f"rush.score.{tile.face}", points=points(tile.pips))) for tile in tiles), 3)
    pond = only(any(table.board.spaces[cell] is Terrain.POND for cell in homes), say("rush.score.pond"))
    ties = say("rush.end.finisher" if layout.rules.finisher_wins_ties else "rush.end.shared")
    return chapter("end.heading", *beside(examples.score(), say("rush.end.rule"), scores, *pond, ties))


def _variants(layout: FrogRush, table: Table, examples: Examples) -> Chapter:
    unshared = only("leapfrog" in layout.die, say("rush.variant.hop-share-step"))
    variants: list[Words] = [
        *only(layout.rules.hop_share, sentences(say("rush.variant.hop-share"), *unshared)),
        *only(layout.rules.stork_escape, say("rush.variant.stork-escape")),
    ]
    homes = [set(home) for home in examples.homes]
    sharers = [seat for seat, home in enumerate(homes) if any(home & other for other in homes if other is not home)]
    if len(layout.players) == _TRIPLE and len({(player.from_, player.to) for player in layout.players}) == 1:
        variants.append(say("rush.variant.triple-trouble"))
    elif sharers:
        variants.append(say("rush.variant.shared-home", names=Listing(tuple(name_of(table, seat) for seat in sharers))))
    shown = examples.hop_share() + examples.escape()
    blocks = beside(shown[0], *variants) if len(shown) == 1 else (*variants, Strip(shown))
    return chapter("rush.variants.heading", *blocks, when=variants)


def _ideas(layout: FrogRush) -> tuple[Phrase, ...]:
    """The variants that are off, where this die and board give everyone a use for them."""
    rules, board = layout.rules, layout.board
    families = all(len(player.start) > 1 for player in layout.players)
    can_share = families and any(isinstance(face, int) and face > 1 for face in layout.die)
    benches = all(
        any(board.map.spaces[cell] is Terrain.BENCH for cell in board.banks.get(player.from_, ()))
        for player in layout.players
    )
    can_escape = families and benches and "stork" in layout.die
    return (
        *only(can_share and not rules.hop_share, say("rush.variant.hop-share")),
        *only(can_escape and not rules.stork_escape, say("rush.variant.stork-escape")),
    )


def _rulings(layout: FrogRush) -> tuple[Phrase, ...]:
    """Only those that this layout can lead to."""
    longest_hop = max((face for face in layout.die if isinstance(face, int)), default=0)
    stork = (say("rush.ruling.own-frog"), say("rush.ruling.stork-ends"))
    return (
        say("rush.ruling.pass"),
        *only(longest_hop > 2 and not layout.rules.straight_hops, say("rush.ruling.track")),
        *only("leapfrog" in layout.die, say("rush.ruling.jump"), say("rush.ruling.jump-stork")),
        *(stork if "stork" in layout.die else (say("rush.ruling.still-stork"),)),
    )
