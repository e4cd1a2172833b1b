"""The parts of a rulebook that any game may use."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product

from boardgen.core.board import Board, Cell
from boardgen.core.rulebook import Block, Entry, Gallery, Listing, Note, Phrase, Section, name_of, say
from boardgen.core.table import Kind, Piece, Side, Table

_DIE = "123456"


def only(condition: object, *phrases: Phrase) -> tuple[Phrase, ...]:
    """The phrases, where they apply."""
    return phrases if condition else ()


def contents(table: Table) -> Section:
    """One picture for each family of frogs and for each face of the other pieces, with how many there are."""
    counts: Counter[tuple[str, int | None]] = Counter()
    pictures: dict[tuple[str, int | None], Piece] = {}
    for piece, count in sorted(table.stock.items(), key=lambda each: each[0].kind is not Kind.FROG):
        design = piece.face, piece.seat if piece.kind is Kind.FROG else None
        counts[design] += count
        pictures.setdefault(design, piece)
    entries = []
    for design, piece in pictures.items():
        count = counts[design]
        if piece.kind is Kind.FROG:
            text = say("box.frogs", count=count, name=name_of(table, piece.seat or 0))
        elif piece.kind is Kind.TRAIL:
            text = say("box.tiles", count=count, tile=say(f"name.{piece.face}"))
        else:
            text = say("flowers" if piece.kind is Kind.FLOWER else f"box.{piece.face}", count=count)
        if count:
            entries.append(Entry(piece, text))
    return Section(say("box.heading"), (Gallery(tuple(entries)),))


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


def ordinary_die(sides: Sequence[Side]) -> Section:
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
    return Section(say("ordinary.heading"), tuple(blocks))


def house_rules(notes: Iterable[str]) -> tuple[Section, ...]:
    """The section for a maker's notes, or none."""
    blocks = tuple(Note(text) for text in notes if text.strip())
    if not blocks:
        return ()
    return (Section(say("house-rules.heading"), (say("house-rules.untested", count=len(blocks)), *blocks)),)


def window(board: Board, cells: Iterable[Cell], columns: int, rows: int) -> tuple[Cell, Cell]:
    """The corners of a view that is centred on some cells, and at least this large where the board allows."""

    def span(places: Sequence[int], least: int, limit: int) -> tuple[int, int]:
        size = min(max(max(places) - min(places) + 1, least), limit)
        low = min(max((min(places) + max(places) + 1 - size) // 2, 0), limit - size)
        return low, low + size - 1

    across, up = zip(*cells, strict=True)
    (left, right), (bottom, top) = span(across, columns, board.columns), span(up, rows, board.rows)
    return Cell(left, bottom), Cell(right, top)
