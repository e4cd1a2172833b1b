"""The rules of Hoppy Trails, as they stand for one layout."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from boardgen.core.barriers import distance
from boardgen.core.board import Cell, Direction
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
from boardgen.core.table import Form, Table
from boardgen.games import sections
from boardgen.games.hoppy_trails.config import HoppyTrails
from boardgen.games.hoppy_trails.examples import Examples
from boardgen.games.sections import beside, chapter, close_up, flowers, only, signed


def rulebook(layout: HoppyTrails, table: Table) -> Rulebook:
    examples, diagram = Examples(layout, table), _diagram(layout, table)
    carried = only(any(space.to for space in layout.spaces), say("spaces.carried.trails"))
    has_targets = any(piece.face == "leap" and count for piece, count in table.stock.items())
    ideas = only(has_targets and not layout.rules.rescue, say("trails.rescue"))
    chapters = (
        sections.contents(table),
        sections.set_up(diagram, *_set_up(layout, table)),
        _turn(layout, examples),
        _tiles(table),
        _leaps_and_logs(layout, examples),
        sections.special_spaces(table, *carried, Strip(examples.special_spaces()), intro=say("spaces.trails")),
        _ending(layout, examples),
        *sections.closing(layout, _rulings(layout), *ideas),
    )
    card, wordings = _turn_card(layout, table, examples), sections.wordings(layout, table)
    return Rulebook(table, say("trails.goal"), diagram, chapters, say("trails.credit"), wordings, card)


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
    ending = Panel((table.piece("frog", 0), table.piece("home", 0)), bonus), sections.most_wins(flower)
    return tuple(moves), (*finds, *sections.special_panels(table, flower)), ending


def _diagram(layout: HoppyTrails, table: Table) -> Diagram:
    key = []
    for seat, player in enumerate(layout.players):
        name = name_of(table, seat)
        key.append(Entry(table.piece("frog", seat), say("trails.key.start", name=name, cell=player.start)))
        key.append(Entry(table.piece("home", seat), say("trails.key.home", name=name, cell=player.home)))
    key += [Entry(log, say("trails.key.log")) for log in table.pieces(Form.BLOCK)]
    return sections.diagram(table, key)


def _set_up(layout: HoppyTrails, table: Table) -> tuple[Words, ...]:
    hands = [layout.flowers_of(seat) for seat in range(len(layout.players))]
    if len(set(hands)) > 1:
        shares = tuple(
            say("trails.set-up.share", name=name_of(table, seat), flowers=flowers(hand))
            for seat, hand in enumerate(hands)
        )
        dealing = say("trails.set-up.handicaps", shares=Listing(shares))
    else:
        dealing = say("trails.set-up.flowers" if hands[0] else "trails.set-up.no-flowers", flowers=flowers(hands[0]))
    logs = layout.board.logs
    placing = "trails.set-up.logs" if layout.rules.log_flowers else "trails.set-up.barren-logs"
    return (
        say("set-up.board"),
        *only(logs, say(placing, count=len(logs), cells=list_cells(logs))),
        *only(layout.spaces, say("spaces.set-up")),
        say("trails.set-up.frogs"),
        sentences(dealing, say("trails.set-up.keep")),
        say("trails.set-up.supply"),
        say("trails.set-up.bag"),
    )


def _turn(layout: HoppyTrails, examples: Examples) -> Chapter:
    hop = say("trails.hop.spin-first" if layout.rules.spin_first else "trails.hop.pick-first")
    flower = only(any(sector.flower for sector in layout.spinner), say("trails.hop.flower"))
    choice = say("trails.turn.either" if layout.rules.leaps else "trails.turn.hop-only")
    return chapter("turn.heading", choice, sentences(hop, say("trails.hop.lay"), *flower), Strip(examples.turn))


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
    return chapter("trails.tiles.heading", *beside(spinner, say("trails.tiles.intro"), Legend(tuple(entries), 2)))


def _leaps_and_logs(layout: HoppyTrails, examples: Examples) -> Chapter:
    rules, logs = layout.rules, layout.board.logs
    prices = []
    for far, cost in rules.leaps.items():
        key = "trails.leap.price" if cost else "trails.leap.free"
        prices.append(say(key, spaces=say("spaces", count=far), flowers=flowers(cost)))
    paying = only(any(rules.leaps.values()), say("trails.leap.pay"))
    leaping = sentences(say("trails.leap.rule", prices=Listing(tuple(prices), "or")), *paying)
    turning = say("trails.logs.rule" if rules.log_flowers else "trails.logs.barren", flowers=flowers(rules.log_flowers))
    pictures = Strip(examples.leap + examples.log)
    if not rules.leaps:
        return chapter("trails.logs.heading", turning, pictures, when=logs)
    heading = "trails.leap.heading-with-logs" if logs else "trails.leap.heading"
    return chapter(heading, leaping, *only(logs, turning), pictures)


def _ending(layout: HoppyTrails, examples: Examples) -> Chapter:
    bonus = layout.rules.home_bonus
    rule = say("trails.end.bonus" if bonus else "trails.end.no-bonus", flowers=flowers(bonus))
    return chapter("end.heading", *beside(examples.home(), rule, say("trails.end.winner")))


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
