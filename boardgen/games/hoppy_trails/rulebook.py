"""The rules of Hoppy Trails, as they stand for one layout."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from boardgen.core.barriers import distance
from boardgen.core.board import Cell, Direction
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
from boardgen.core.table import Form, Scene, Table
from boardgen.games.hoppy_trails.config import HoppyTrails
from boardgen.games.hoppy_trails.examples import Examples, flowers
from boardgen.games.sections import (
    close_up,
    containers,
    contents,
    house_rules,
    marker_key,
    most_wins,
    only,
    signed,
    special_panels,
    special_spaces,
    things_to_try,
    turn_order,
)


def rulebook(layout: HoppyTrails, table: Table) -> Rulebook:
    examples = Examples(layout, table)
    diagram = _diagram(layout, table)
    carried = only(any(space.to for space in layout.spaces), say("spaces.carried.trails"))
    has_targets = any(piece.face == "leap" and count for piece, count in table.stock.items())
    sections = (
        contents(table),
        Chapter(say("set-up.heading"), (Beside(diagram, (Bullets(_set_up(layout, table)),)),)),
        _turn(layout, examples),
        _tiles(table),
        *_leaps_and_logs(layout, examples),
        *special_spaces(table, say("spaces.trails"), examples.special_spaces(), *carried),
        _ending(layout, examples),
        Chapter(say("rulings.heading"), (Bullets(_rulings(layout)),)),
        *things_to_try(*only(has_targets and not layout.rules.rescue, say("trails.rescue"))),
        *house_rules(layout.house_rules),
    )
    card = _turn_card(layout, table, examples)
    return Rulebook(table, say("trails.goal"), diagram, sections, say("trails.credit"), containers(layout), card)


def _turn_card(layout: HoppyTrails, table: Table, examples: Examples) -> tuple[tuple[Panel, ...], ...]:
    flower, spinner, rules = table.piece("flower"), table.piece("spinner"), layout.rules
    moves = []
    if examples.turn:
        _, pick, laid = examples.turn
        before = close_up(pick.scene)
        spun = (spinner, pick.chance or spinner)
        hop = (*spun, before) if rules.spin_first else (before, *spun)
        moves.append(Panel(hop, (replace(laid.scene, window=before.window),)))
    for landed in examples.leap[1:]:
        cost = rules.leaps[distance(*landed.scene.arrows[0].path)]
        leap = (close_up(landed.scene),)
        moves.append(Panel((flower, signed(-cost)), leap) if cost else Panel(leap))
    finds = [Panel((side,), (flower, signed(1))) for side in spinner.sides if side.token][:1]
    finds += [Panel((close_up(log.scene),), (flower, signed(rules.log_flowers))) for log in examples.log]
    bonus = (flower, signed(rules.home_bonus)) if rules.home_bonus else (Sign.FINISH,)
    ending = Panel((table.piece("frog", 0), table.piece("home", 0)), bonus), most_wins(flower)
    return tuple(moves), (*finds, *special_panels(table, flower)), ending


def _diagram(layout: HoppyTrails, table: Table) -> Diagram:
    key = []
    for seat, player in enumerate(layout.players):
        name = name_of(table, seat)
        key.append(Entry(table.piece("frog", seat), say("trails.key.start", name=name, cell=player.start)))
        key.append(Entry(table.piece("home", seat), say("trails.key.home", name=name, cell=player.home)))
    key += [Entry(log, say("trails.key.log")) for log in table.pieces(Form.BLOCK)]
    return Diagram(Scene(table), (*key, *marker_key(table)))


def _set_up(layout: HoppyTrails, table: Table) -> tuple[Phrase | Listing, ...]:
    hands = [layout.flowers_of(seat) for seat in range(len(layout.players))]
    if len(set(hands)) > 1:
        shares = (say("trails.set-up.share", name=name_of(table, s), flowers=flowers(n)) for s, n in enumerate(hands))
        dealing = say("trails.set-up.handicaps", shares=Listing(tuple(shares)))
    else:
        dealing = say("trails.set-up.flowers" if hands[0] else "trails.set-up.no-flowers", flowers=flowers(hands[0]))
    logs = layout.board.logs
    placing = "trails.set-up.logs" if layout.rules.log_flowers else "trails.set-up.barren-logs"
    return (
        say("set-up.board"),
        *only(logs, say(placing, count=len(logs), cells=list_cells(logs))),
        *only(layout.spaces, say("spaces.set-up")),
        say("trails.set-up.frogs"),
        Listing((dealing, say("trails.set-up.keep")), " "),
        say("trails.set-up.supply"),
        say("trails.set-up.bag"),
        turn_order("trails.set-up.order", table),
    )


def _turn(layout: HoppyTrails, examples: Examples) -> Chapter:
    hop = say("trails.hop.spin-first" if layout.rules.spin_first else "trails.hop.pick-first")
    flower = only(any(sector.flower for sector in layout.spinner), say("trails.hop.flower"))
    blocks = (
        say("trails.turn.either" if layout.rules.leaps else "trails.turn.hop-only"),
        Listing((hop, say("trails.hop.lay"), *flower), " "),
        Strip(examples.turn),
    )
    return Chapter(say("turn.heading"), blocks)


def _tiles(table: Table) -> Chapter:
    spinner = table.piece("spinner")
    sectors = Counter(side.icon for side in spinner.sides)

    def odds(count: int) -> Phrase:
        return say("trails.odds", count=count, total=len(spinner.sides))

    trails = [piece for piece in table.stock if piece.role == "trail"]
    entries = [Entry(tile, say(f"trails.tile.{tile.face}", odds=odds(sectors[tile.face]))) for tile in trails]
    entries.append(Entry(table.piece("start", 0), say("trails.tile.start")))
    if blossoms := [side for side in spinner.sides if side.token]:
        entries.append(Entry(blossoms[0], say("trails.tile.flower", odds=odds(len(blossoms)))))
    blocks = (say("trails.tiles.intro"), Legend(tuple(entries), columns=2))
    return Chapter(say("trails.tiles.heading"), (Beside(spinner, blocks),))


def _leaps_and_logs(layout: HoppyTrails, examples: Examples) -> tuple[Chapter, ...]:
    rules = layout.rules
    blocks: list[Block] = []
    if rules.leaps:
        prices = tuple(
            say(
                "trails.leap.price" if cost else "trails.leap.free",
                spaces=say("spaces", count=far),
                flowers=flowers(cost),
            )
            for far, cost in rules.leaps.items()
        )
        paying = only(any(rules.leaps.values()), say("trails.leap.pay"))
        blocks.append(Listing((say("trails.leap.rule", prices=Listing(prices, "or")), *paying), " "))
    if layout.board.logs:
        blocks.append(
            say("trails.logs.rule" if rules.log_flowers else "trails.logs.barren", flowers=flowers(rules.log_flowers))
        )
    if not blocks:
        return ()
    if not rules.leaps:
        heading = "trails.logs.heading"
    else:
        heading = "trails.leap.heading-with-logs" if layout.board.logs else "trails.leap.heading"
    return (Chapter(say(heading), (*blocks, Strip(examples.leap + examples.log))),)


def _ending(layout: HoppyTrails, examples: Examples) -> Chapter:
    bonus = layout.rules.home_bonus
    blocks: tuple[Block, ...] = (
        say("trails.end.bonus" if bonus else "trails.end.no-bonus", flowers=flowers(bonus)),
        say("trails.end.winner"),
    )
    example = examples.home
    return Chapter(say("end.heading"), (Beside(example, blocks),) if example else blocks)


def _rulings(layout: HoppyTrails) -> tuple[Phrase, ...]:
    """Only those that this layout can lead to."""
    rules = layout.rules
    blossoms = any(sector.flower for sector in layout.spinner)

    def log_beside(cells: Iterable[Cell]) -> bool:
        neighbours = (cell.towards(direction) for cell in cells for direction in Direction)
        return rules.log_flowers > 0 and any(cell in layout.board.logs for cell in neighbours)

    return (
        say("trails.ruling.wait" if blossoms and any(rules.leaps.values()) else "trails.ruling.pass"),
        *only(rules.rescue, say("trails.rescue")),
        say("trails.ruling.stranded"),
        *only(rules.leaps and rules.spin_first, say("trails.ruling.committed")),
        say("trails.ruling.home-flower" if blossoms else "trails.ruling.home"),
        *only(log_beside(player.home for player in layout.players), say("trails.ruling.log-by-home")),
        *only(log_beside(player.start for player in layout.players), say("trails.ruling.log-by-start")),
        *only(layout.board.holes and max(rules.leaps, default=0) > 1, say("trails.ruling.holes")),
        say("trails.ruling.supply"),
        *only(len(set(layout.spinner)) > 1, say("ruling.line")),
    )
