"""The proof that a frog cannot get home, and what cuts it off.

A hop is a run of steps, and a jump passes over a space that holds a frog, so no move leaves the spaces that steps
join, except by a portal. Other frogs are ignored, since they can move away.
"""

from boardgen.core.barriers import ALL_WAYS, flood, listed, some_cells, wall_round
from boardgen.core.board import Cell, Terrain
from boardgen.core.findings import Finding, Severity
from boardgen.games.frog_rush.config import FrogRush
from boardgen.theme.resolving import theme_of
from boardgen.theme.words.nouns import nouns_of


def prove(layout: FrogRush) -> list[Finding]:
    findings = (_prove_family(layout, seat) for seat in range(len(layout.players)))
    return [finding for finding in findings if finding]


def _prove_family(layout: FrogRush, seat: int) -> Finding | None:
    family, board = layout.players[seat], layout.board.map
    walkable = set(board.spaces) if "stork" in layout.die else set(board.spaces) - {layout.board.stork}
    bank = [cell for cell in layout.board.banks[family.to] if cell in walkable]
    frogs_move = any(face != "stork" for face in layout.die)
    joined = _joined(layout, bank, walkable) if frogs_move else set(bank)

    if layout.rules.stork_escape and "stork" in layout.die:
        benches = (cell for cell in layout.board.banks[family.from_] if board.spaces[cell] is Terrain.BENCH)
        if not joined.isdisjoint(benches):
            return None
    stranded = [cell for cell in family.start if cell not in joined]
    if not stranded:
        return None

    nouns = nouns_of(theme_of(layout))
    frogs = f"{family.name}'s {nouns['frog' if len(stranded) == 1 else 'frogs']} on {some_cells(stranded)}"
    wall: list[Cell] = []
    if not frogs_move:
        cause, hint = "the die shows only [storks], so no [frog] ever moves", "Put a number or `leapfrog` on the die."
    else:
        island = flood(stranded, ALL_WAYS, walkable.__contains__)
        walls = (wall_round(board, island, bank, ALL_WAYS), wall_round(board, joined, stranded, ALL_WAYS))
        wall = min(walls, key=len) if bank else [layout.board.stork]
        cause, hint = _explain_wall(layout, wall, island, joined)
    return Finding(
        "no-route",
        Severity.ERROR,
        f"{frogs} can never reach the {family.to} {nouns['bank']}: {nouns.fill(cause)}.",
        nouns.fill(hint),
        (*stranded, *wall),
    )


def _joined(layout: FrogRush, bank: list[Cell], walkable: set[Cell]) -> set[Cell]:
    """The spaces from which steps and portals lead to the bank."""
    leads = {cell: end for space in layout.spaces for cell, end in space.leads.items()}
    joined: set[Cell] = set()
    seeds = bank
    while seeds:
        joined |= flood(seeds, ALL_WAYS, walkable.__contains__)
        seeds = [cell for cell, end in leads.items() if end in joined and cell not in joined]
    return joined


def _explain_wall(layout: FrogRush, wall: list[Cell], island: set[Cell], joined: set[Cell]) -> tuple[str, str]:
    stork = layout.board.stork
    gap = [cell for cell in wall if cell != stork]
    bridges = [cell for cell in wall if _touches(cell, island) and _touches(cell, joined)]
    parts = [f"the gap at {some_cells(gap)}"] if gap else []
    if stork in wall:
        parts.append(f"the [stork] on {stork}, which never moves because the die has no [stork]")

    if stork in bridges or not gap:
        hint = f"Move the [stork] off {stork}, or put a `stork` on the die."
    elif bridges:
        hint = f"Add a space at {bridges[len(bridges) // 2]}; [frogs] cannot hop or jump over a gap."
    else:
        hint = "Join the two sides with spaces; [frogs] cannot hop or jump over a gap."
    return f"the way is blocked by {listed(parts)}", hint


def _touches(cell: Cell, region: set[Cell]) -> bool:
    return any(cell.moved(*step) in region for step in ALL_WAYS)
