"""The parts of a rulebook that any game may use."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, product
from typing import TypeVar

from boardgen.config.model import Layout
from boardgen.core.board import Board, Cell
from boardgen.core.rulebook import (
    Beside,
    Block,
    Bullets,
    Chapter,
    Diagram,
    Entry,
    Example,
    Gallery,
    Legend,
    Listing,
    Panel,
    Phrase,
    Picture,
    Sign,
    Value,
    Words,
    list_cells,
    name_of,
    say,
    sentences,
    special_designs,
)
from boardgen.core.table import Arrow, Form, Highlight, Mark, Piece, Scene, Side, Special, Table
from boardgen.engine.referee import Referee

T = TypeVar("T")

SMALL_VIEW = 4, 3  # columns, rows
_DIE = "123456"
_LONGEST_JOURNEY = 9  # spaces; a picture of a longer one would be too small to read


def only(condition: object, *parts: T) -> tuple[T, ...]:
    """The parts, where they apply."""
    return parts if condition else ()


def flowers(count: int) -> Phrase:
    return say("flowers", count=count)


def points(count: int) -> Phrase:
    return say("points", count=count)


def chapter(heading: str, *blocks: Block, when: object = True) -> Chapter:
    """One that does not apply has no blocks, and is not printed."""
    return Chapter(say(heading), blocks if when else ())


def bulleted(heading: str, items: Sequence[Words], *intro: Block) -> Chapter:
    return chapter(heading, *intro, Bullets(tuple(items)), when=items)


def beside(picture: Example | Piece | None, *blocks: Block) -> tuple[Block, ...]:
    """The blocks stand alone if their example could not be played."""
    return (Beside(picture, blocks),) if picture else blocks


def wordings(layout: Layout, table: Table) -> tuple[str, ...]:
    """A die whose faces cannot be shared out over a cube is printed as a spinner."""
    spun = any(not piece.is_cube for piece in table.pieces(Form.DIE, Form.SPINNER))
    return only(spun, "spinner") + only(layout.kit.box, "box") + only(not layout.kit.lean, "trays")


def contents(table: Table) -> Chapter:
    """One entry for each family of frogs, kind of special space and face of the other pieces, in all its colours."""
    designs: dict[object, list[Piece]] = {}
    for piece in sorted(table.stock, key=lambda piece: (piece.role != "frog", piece.form is Form.MARKER)):
        designs.setdefault(piece if piece.role == "frog" else piece.special or piece.face, []).append(piece)
    entries = []
    for piece, *others in designs.values():
        count = sum(table.stock[variant] for variant in (piece, *others))
        if piece.role == "frog":
            text = say("box.frogs", count=count, name=name_of(table, piece.seat or 0))
        elif piece.special or piece.role == "trail":
            name = piece.special.name if piece.special else say(f"name.{piece.face}")
            text = say("box.tiles", count=count, tile=name)
        else:
            text = say("flowers" if piece.form is Form.TOKEN else f"box.{piece.face}", count=count)
        if count:
            entries.append(Entry(piece, text, () if piece.special else tuple(others)))
    return chapter("box.heading", Gallery(tuple(entries)))


def set_up(diagram: Diagram, *steps: Words, order: str = "trails.set-up.order") -> Chapter:
    """The last step says who goes first."""
    table = diagram.scene.table
    first, *others = (name_of(table, seat) for seat in range(len(table.seats)))
    turns = only(others, say(order, first=first, others=Listing(tuple(others), ", ")))
    return chapter("set-up.heading", Beside(diagram, (Bullets((*steps, *turns)),)))


def closing(layout: Layout, rulings: Sequence[Words], *ideas: Phrase) -> tuple[Chapter, ...]:
    """The rulings, the rules that are switched off and need no other pieces, and the maker's own."""
    notes = [text for text in layout.house_rules if text.strip()]
    return (
        bulleted("rulings.heading", rulings),
        bulleted("try.heading", ideas, say("try.intro", count=len(ideas))),
        chapter("house-rules.heading", say("house-rules.untested", count=len(notes)), *notes, when=notes),
    )


def diagram(table: Table, key: Iterable[Entry]) -> Diagram:
    """The set-up, with the special spaces added to its key."""
    designs = special_designs(table).items()
    marks = [Entry(marker, say("spaces.key", name=kind.name, cells=list_cells(kind.cells))) for marker, kind in designs]
    return Diagram(Scene(table), (*key, *marks))


def special_spaces(table: Table, *blocks: Block, intro: Phrase) -> Chapter:
    """A sentence for each kind of special space, and then the blocks."""
    kinds = []
    for special in table.specials:
        marker = next(piece for piece in table.stock if piece.special == special)
        effects = sentences(*effects_of(special))
        text = say("spaces.kind", name=special.name, cells=list_cells(special.cells), effects=effects)
        kinds.append(Entry(marker, text))
    return chapter("spaces.heading", intro, Legend(tuple(kinds), min(len(kinds), 2)), *blocks, when=kinds)


def effects_of(special: Special) -> tuple[Phrase, ...]:
    return tuple(say(f"spaces.{effect}", **amounts_of(special)) for effect in signs_of(special))


def signs_of(special: Special, point: Picture = Sign.POINT, to: Cell | None = None) -> dict[str, tuple[Picture, ...]]:
    """What a space or a card does, in the order in which it happens: the name of each phrase, and its signs."""
    ends = {end for _, end in special.leads}
    effects: list[tuple[object, str, tuple[Picture, ...]]] = [
        (special.points, "gain" if special.points > 0 else "lose", (point, signed(special.points))),
        (ends, "twin" if len(ends) > 1 else "to", ()),
        (to, "to", (Sign.TO, str(to))),
        (special.forward > 0, "forward", (Sign.FORWARD, str(special.forward))),
        (special.forward < 0, "back", (Sign.BACK, str(-special.forward))),
        (special.clock, "tick" if special.clock > 0 else "untick", (Sign.CLOCK, signed(special.clock))),
        (special.draw, "draw", (Sign.DRAW,)),
        (special.turn == "again", "again", (Sign.AGAIN,)),
        (special.turn == "miss", "miss", (Sign.MISS,)),
        (special.safe, "safe", (Sign.SAFE,)),
    ]
    return {name: signs for applies, name, signs in effects if applies}


def amounts_of(special: Special, to: Cell | None = None) -> dict[str, Value]:
    """What fills the gaps in the phrases of its effects."""
    return {
        "flowers": flowers(abs(special.points)),
        "points": points(abs(special.points)),
        "cell": special.leads[0][1] if special.leads else to or "",
        "spaces": say("spaces", count=abs(special.forward)),
        "ticks": abs(special.clock),
    }


def landing_example(before: Table, after: Referee, *, safe: bool = False) -> list[Example]:
    """The first player's move on to a special space, just played, unless one of its effects came to nothing."""
    played = after.turns[-1] if after.turns else after
    if len(played.effects) != 1 or played.effects[0].blocked or after.over:
        return []
    move, effect = played.moves[0], played.effects[0]
    gain_or_lose = "gain" if effect.points > 0 else "lose"
    deeds = (
        say("spaces.example.land", cell=effect.cell),
        *only(effect.points, say(f"spaces.example.{gain_or_lose}", flowers=flowers(abs(effect.points)))),
        *only(effect.carried_to, say("spaces.example.carried", cell=effect.carried_to or "")),
        *only(effect.turn, say(f"spaces.example.{effect.turn}")),
        *only(safe, say("spaces.example.safe")),
    )
    arrows = tuple(filter(None, (move.arrow, effect.arrow)))
    mark = Highlight(effect.cell, Mark.FOCUS, signed(effect.points) if effect.points else "")
    crossed = [cell for arrow in arrows for cell in arrow.path]
    scene = Scene(before, arrows, (mark,), window(before.board, crossed, *SMALL_VIEW))
    caption = say("spaces.example", kind=effect.space.name, name=name_of(before, 0), deeds=Listing(deeds))
    return [Example(scene, caption)]


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def special_panels(table: Table, point: Picture) -> tuple[Panel, ...]:
    """For the turn card. A space that leads somewhere is shown with its shortest journey."""
    markers = table.with_placements(*(placement for placement in table.placements if placement.piece.special))
    panels = []
    for marker, special in special_designs(table).items():
        journey: tuple[Picture, ...] = (Sign.TO,) * bool(special.leads)
        lead = min(special.leads, key=lambda cells: math.dist(*cells), default=None)
        if lead and math.dist(*lead) < _LONGEST_JOURNEY:
            journey = (close_up(Scene(markers, (Arrow(lead, airborne=True),))),)
            marker = next(placement.piece for placement in markers.placements if placement.cell == lead[0])
        signs = chain(*signs_of(special, point).values())
        panels.append(Panel((marker,), (*journey, *signs)))
    return tuple(panels)


def close_up(scene: Scene) -> Scene:
    """No more than its arrows need, or else what it marks and the spaces round that."""
    moved = [cell for arrow in scene.arrows for cell in arrow.path]
    cells = moved or [highlight.cell for highlight in scene.highlights]
    return replace(scene, window=window(scene.table.board, cells, 3, 2 if moved else 3)) if cells else scene


def most_wins(point: Picture) -> Panel:
    return Panel((point, point, point, ">", point), (Sign.WIN,))


def ordinary_rolls(sides: Sequence[Side]) -> tuple[dict[Side, list[str]], list[str]]:
    """The rolls that stand for each side with exactly its odds, and the rolls left over. `25` is a 2, then a 5."""
    counts = Counter(sides)
    total = len(sides) // math.gcd(*counts.values())
    rolls = ["".join(digits) for digits in product(_DIE, repeat=1 if total <= len(_DIE) else 2)]
    in_use = len(rolls) - len(rolls) % total
    shares = {}
    for side, count in counts.items():
        share = in_use * count // len(sides)
        shares[side], rolls = rolls[:share], rolls[share:]
    return shares, rolls


def ordinary_die(sides: Sequence[Side]) -> Chapter:
    def span(rolls: list[str]) -> str:
        return rolls[0] if len(rolls) == 1 else f"{rolls[0]}–{rolls[-1]}"

    shares, spare = ordinary_rolls(sides)
    twice = len(shares[sides[0]][0]) > 1
    entries = tuple(
        Entry(side, say("ordinary.rolls", rolls=span(rolls), result=say(f"name.{side.icon}", steps=side.pips)))
        for side, rolls in shares.items()
    )
    again = [say("ordinary.again", rolls=span(spare))] if spare else []
    return chapter("ordinary.heading", say("ordinary.twice" if twice else "ordinary.once"), Gallery(entries), *again)


def window(board: Board, cells: Iterable[Cell], columns: int, rows: int) -> tuple[Cell, Cell]:
    """The corners of a view that is centred on some cells, and at least this large where the board allows."""

    def span(places: Sequence[int], least: int, limit: int) -> tuple[int, int]:
        size = min(max(max(places) - min(places) + 1, least), limit)
        low = min(max((min(places) + max(places) + 1 - size) // 2, 0), limit - size)
        return low, low + size - 1

    across, up = zip(*cells, strict=True)
    (left, right), (bottom, top) = span(across, columns, board.columns), span(up, rows, board.rows)
    return Cell(left, bottom), Cell(right, top)
