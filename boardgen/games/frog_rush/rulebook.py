"""The rules of Frog Rush, as they stand for one layout."""

from dataclasses import replace

from boardgen.core.board import Terrain
from boardgen.core.rulebook import (
    Beside,
    Block,
    Bullets,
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
    list_cells,
    name_of,
    say,
)
from boardgen.core.table import Form, Piece, Scene, Table, Zone
from boardgen.games.frog_rush.config import FrogRush
from boardgen.games.frog_rush.examples import Examples, points
from boardgen.games.sections import (
    close_up,
    containers,
    contents,
    house_rules,
    marker_key,
    most_wins,
    only,
    ordinary_die,
    signed,
    special_panels,
    special_spaces,
    things_to_try,
    turn_order,
)

_TRIPLE = 3


def rulebook(layout: FrogRush, table: Table) -> Rulebook:
    examples = Examples(layout, table)
    diagram = _diagram(layout, table)
    board = say("set-up.board"), *only(layout.spaces, say("spaces.set-up"))
    set_up = Bullets((*board, say("rush.set-up.pieces"), turn_order("rush.set-up.order", table)))
    space_rulings = (
        *only(any(space.to for space in layout.spaces), say("spaces.carried.rush")),
        *only(layout.rules.hop_share and any(space.to or space.turn for space in layout.spaces), say("spaces.shared")),
    )
    sections = (
        contents(table),
        Chapter(say("set-up.heading"), (Beside(diagram, (set_up,)),)),
        _turn(layout, examples),
        ordinary_die(table.piece("die").sides),
        Chapter(say("rush.examples.heading"), (Strip(examples.hop + examples.jump + examples.stork),)),
        *special_spaces(table, say("spaces.rush"), examples.special_spaces(), *space_rulings),
        _ending(layout, table, examples),
        *_variants(layout, table, examples),
        Chapter(say("rulings.heading"), (Bullets(_rulings(layout)),)),
        *things_to_try(*_ideas(layout)),
        *house_rules(layout.house_rules),
    )
    card = _turn_card(layout, table, examples)
    return Rulebook(table, say("rush.goal"), diagram, sections, say("rush.credit"), containers(layout), card)


def _turn_card(layout: FrogRush, table: Table, examples: Examples) -> tuple[tuple[Panel, ...], ...]:
    shown = examples.hop + examples.jump + examples.stork
    moves = [Panel((move.chance,), (close_up(move.scene),)) for move in shown if move.chance]
    frog = table.piece("frog", 0)
    ending = [Panel((frog, frog, frog), (zone,)) for zone in home_zones(layout) if 0 in zone.seats]
    ending += [Panel((frog, tile), (Sign.POINT, signed(tile.pips))) for tile in _home_tiles(layout, table) if tile.pips]
    roll = Panel((table.piece("die"),))
    return (roll,), tuple(moves), special_panels(table, Sign.POINT), (*ending, most_wins(Sign.POINT))


def _home_tiles(layout: FrogRush, table: Table) -> list[Piece]:
    """One of each kind that a home has, the first family's if it can be."""
    tiles = {put.cell: put.piece for put in table.placements if put.piece.form is Form.TILE}
    homes = [cell for player in reversed(layout.players) for cell in layout.board.banks[player.to]]
    by_face = {tiles[cell].face: tiles[cell] for cell in homes if cell in tiles}
    return [by_face[face] for face in ("shore", "rock", "bench") if face in by_face]


def home_zones(layout: FrogRush) -> tuple[Zone, ...]:
    homes = [frozenset(layout.board.banks[player.to]) for player in layout.players]
    return tuple(
        Zone(home, tuple(seat for seat, own in enumerate(homes) if own == home)) for home in dict.fromkeys(homes)
    )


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
    return Diagram(Scene(replace(table, goals=zones)), (*key, *marker_key(table)))


def _turn(layout: FrogRush, examples: Examples) -> Chapter:
    faces = []
    if numbers := examples.numbers:
        key = "rush.face.straight" if layout.rules.straight_hops else "rush.face.number"
        faces.append(Entry(numbers[-1], say(key, numbers=Listing(tuple(side.pips for side in numbers), "or"))))
    faces += [
        Entry(examples.sides[face], say(f"rush.face.{face}")) for face in ("leapfrog", "stork") if face in layout.die
    ]
    blocks = (
        Listing((say("rush.turn.roll"), say("rush.turn.moving")), " "),
        Legend(tuple(faces)),
        say("rush.home.rule"),
    )
    return Chapter(say("turn.heading"), blocks)


def _ending(layout: FrogRush, table: Table, examples: Examples) -> Chapter:
    homes = {cell for zone in home_zones(layout) for cell in zone.cells}
    tiles = _home_tiles(layout, table)
    scores = tuple(Entry(tile, say(f"rush.score.{tile.face}", points=points(tile.pips))) for tile in tiles)
    blocks: tuple[Block, ...] = (
        say("rush.end.rule"),
        Legend(scores, columns=3),
        *only(any(table.board.spaces[cell] is Terrain.POND for cell in homes), say("rush.score.pond")),
        say("rush.end.finisher" if layout.rules.finisher_wins_ties else "rush.end.shared"),
    )
    example = examples.score
    return Chapter(say("end.heading"), (Beside(example, blocks),) if example else blocks)


def _variants(layout: FrogRush, table: Table, examples: Examples) -> tuple[Chapter, ...]:
    blocks: list[Block] = []
    if layout.rules.hop_share:
        unshared = only("leapfrog" in layout.die, say("rush.variant.hop-share-step"))
        blocks.append(Listing((say("rush.variant.hop-share"), *unshared), " "))
    if layout.rules.stork_escape:
        blocks.append(say("rush.variant.stork-escape"))
    if len(layout.players) == _TRIPLE and len({(player.from_, player.to) for player in layout.players}) == 1:
        blocks.append(say("rush.variant.triple-trouble"))
    elif sharers := _sharers(layout):
        blocks.append(say("rush.variant.shared-home", names=Listing(tuple(name_of(table, seat) for seat in sharers))))
    if not blocks:
        return ()
    shown = examples.hop_share() + examples.escape()
    body = (Beside(shown[0], tuple(blocks)),) if len(shown) == 1 else (*blocks, Strip(shown))
    return (Chapter(say("rush.variants.heading"), body),)


def _ideas(layout: FrogRush) -> tuple[Phrase, ...]:
    """The variants that are off, where this die and board give everyone a use for them."""
    rules, board = layout.rules, layout.board
    families = all(len(player.start) > 1 for player in layout.players)
    can_share = families and any(isinstance(face, int) and face > 1 for face in layout.die)
    benches = all(
        any(board.map.spaces[cell] is Terrain.BENCH for cell in board.banks.get(player.from_, ()))
        for player in layout.players
    )
    return (
        *only(can_share and not rules.hop_share, say("rush.variant.hop-share")),
        *only(
            families and benches and "stork" in layout.die and not rules.stork_escape, say("rush.variant.stork-escape")
        ),
    )


def _sharers(layout: FrogRush) -> list[int]:
    homes = [set(layout.board.banks[player.to]) for player in layout.players]
    return [seat for seat, home in enumerate(homes) if any(home & other for other in homes if other is not home)]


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
