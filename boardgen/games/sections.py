"""The parts of a rulebook that any game may use."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product
from typing import TYPE_CHECKING

from boardgen.config.model import Layout
from boardgen.core.board import Board, Cell
from boardgen.core.rulebook import (
    Block,
    Bullets,
    Chapter,
    Entry,
    Example,
    Gallery,
    Legend,
    Listing,
    Note,
    Panel,
    Phrase,
    Picture,
    Sign,
    Strip,
    list_cells,
    name_of,
    say,
    special_designs,
)
from boardgen.core.table import Arrow, Form, Highlight, Mark, Piece, Scene, Side, Special, Table

if TYPE_CHECKING:
    from boardgen.engine.referee import Referee

_DIE = "123456"
_EXAMPLES_IN_A_ROW = 4
_LONGEST_JOURNEY = 9  # spaces; a picture of a longer one would be too small to read


def only(condition: object, *phrases: Phrase) -> tuple[Phrase, ...]:
    """The phrases, where they apply."""
    return phrases if condition else ()


def containers(layout: Layout) -> tuple[str, ...]:
    return ("box",) * layout.kit.box + ("trays",) * (not layout.kit.lean)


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
    return Chapter(say("box.heading"), (Gallery(tuple(entries)),))


def things_to_try(*ideas: Phrase) -> tuple[Chapter, ...]:
    """The section for rules that are switched off and need no other pieces, or none."""
    return (Chapter(say("try.heading"), (say("try.intro", count=len(ideas)), Bullets(ideas))),) if ideas else ()


def marker_key(table: Table) -> list[Entry]:
    """For the set-up diagram."""
    return [
        Entry(marker_of(table, space), say("spaces.key", name=space.name, cells=list_cells(space.cells)))
        for space in table.specials
    ]


def special_spaces(table: Table, intro: Phrase, examples: Sequence[Example], *rulings: Phrase) -> tuple[Chapter, ...]:
    """The section with a sentence for space kind of special space, or none."""
    if not table.specials:
        return ()
    kinds = tuple(
        Entry(
            marker_of(table, space),
            say("spaces.kind", name=space.name, cells=list_cells(space.cells), effects=Listing(effects_of(space), " ")),
        )
        for space in table.specials
    )
    rows = math.ceil(len(examples) / _EXAMPLES_IN_A_ROW)
    across = math.ceil(len(examples) / max(rows, 1))
    strips = (Strip(tuple(examples[row * across :][:across])) for row in range(rows))
    return (Chapter(say("spaces.heading"), (intro, Legend(kinds, min(len(kinds), 2)), *rulings, *strips)),)


def marker_of(table: Table, special: Special) -> Piece:
    return next(piece for piece in table.stock if piece.special == special)


def effects_of(special: Special) -> tuple[Phrase, ...]:
    """In the order in which they happen."""
    flowers = say("flowers", count=abs(special.points))
    to = [say("spaces.twin" if special.twin else "spaces.to", cell=cell) for _, cell in special.leads[:1]]
    return (
        *only(special.points, say("spaces.gain" if special.points > 0 else "spaces.lose", flowers=flowers)),
        *to,
        *only(special.turn, say("spaces.again" if special.turn == "again" else "spaces.miss")),
        *only(special.safe, say("spaces.safe")),
    )


def landing_example(before: Table, after: "Referee", view: tuple[int, int], *, safe: bool = False) -> Example | None:
    """The first player's move on to a special space, just played, unless one of its effects came to nothing."""
    played = after.turns[-1] if after.turns else after
    if len(played.effects) != 1 or played.effects[0].blocked or after.over:
        return None
    move, effect = played.moves[0], played.effects[0]
    flowers = say("flowers", count=abs(effect.flowers))
    deeds = (
        say("spaces.example.land", cell=effect.cell),
        *only(effect.flowers, say(f"spaces.example.{'gain' if effect.flowers > 0 else 'lose'}", flowers=flowers)),
        *(say("spaces.example.carried", cell=cell) for cell in [effect.carried_to] if cell),
        *only(effect.turn, say(f"spaces.example.{effect.turn}")),
        *only(safe, say("spaces.example.safe")),
    )
    arrows = tuple(filter(None, (move.arrow, effect.arrow)))
    mark = Highlight(effect.cell, Mark.FOCUS, signed(effect.flowers) if effect.flowers else "")
    scene = Scene(
        before, arrows, (mark,), window(before.board, (cell for arrow in arrows for cell in arrow.path), *view)
    )
    return Example(scene, say("spaces.example", kind=effect.space.name, name=name_of(before, 0), deeds=Listing(deeds)))


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def signs_of(special: Special, point: Picture, leads_to: Cell | None = None) -> tuple[Picture, ...]:
    """Its effects as pictures. `point` is what a point looks like."""
    signs: list[tuple[object, tuple[Picture, ...]]] = [
        (special.points, (point, signed(special.points))),
        (leads_to, (Sign.TO, str(leads_to))),
        (special.forward, (Sign.FORWARD if special.forward > 0 else Sign.BACK, str(abs(special.forward)))),
        (special.clock, (Sign.CLOCK, signed(special.clock))),
        (special.draw, (Sign.DRAW,)),
        (special.turn, (Sign.AGAIN if special.turn == "again" else Sign.MISS,)),
        (special.safe, (Sign.SAFE,)),
    ]
    return tuple(picture for applies, pictures in signs if applies for picture in pictures)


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
        panels.append(Panel((marker,), (*journey, *signs_of(special, point))))
    return tuple(panels)


def close_up(scene: Scene) -> Scene:
    """No more than its arrows need, or else what it marks and the spaces round that."""
    moved = [cell for arrow in scene.arrows for cell in arrow.path]
    cells = moved or [highlight.cell for highlight in scene.highlights]
    return replace(scene, window=window(scene.table.board, cells, 3, 2 if moved else 3)) if cells else scene


def most_wins(point: Picture) -> Panel:
    return Panel((point, point, point, ">", point), (Sign.WIN,))


def turn_order(key: str, table: Table) -> Phrase:
    first, *others = (name_of(table, seat) for seat in range(len(table.seats)))
    return say(key, first=first, others=Listing(tuple(others), ", "))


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
    blocks: list[Block] = [say("ordinary.twice" if twice else "ordinary.once"), Gallery(entries)]
    if spare:
        blocks.append(say("ordinary.again", rolls=span(spare)))
    return Chapter(say("ordinary.heading"), tuple(blocks))


def house_rules(notes: Iterable[str]) -> tuple[Chapter, ...]:
    """The section for a maker's notes, or none."""
    blocks = tuple(Note(text) for text in notes if text.strip())
    if not blocks:
        return ()
    return (Chapter(say("house-rules.heading"), (say("house-rules.untested", count=len(blocks)), *blocks)),)


def window(board: Board, cells: Iterable[Cell], columns: int, rows: int) -> tuple[Cell, Cell]:
    """The corners of a view that is centred on some cells, and at least this large where the board allows."""

    def span(places: Sequence[int], least: int, limit: int) -> tuple[int, int]:
        size = min(max(max(places) - min(places) + 1, least), limit)
        low = min(max((min(places) + max(places) + 1 - size) // 2, 0), limit - size)
        return low, low + size - 1

    across, up = zip(*cells, strict=True)
    (left, right), (bottom, top) = span(across, columns, board.columns), span(up, rows, board.rows)
    return Cell(left, bottom), Cell(right, top)
