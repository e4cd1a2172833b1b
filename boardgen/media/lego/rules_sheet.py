"""The rules sheet in the LEGO kit's own words and pictures."""

from dataclasses import replace
from typing import TypeVar

from boardgen.core.rulebook import Beside, Entry, Example, Gallery, Rulebook, Strip, say
from boardgen.core.table import Kind, Piece, Scene
from boardgen.media.lego.assembly import Assembly
from boardgen.media.lego.pieces import Pieces
from boardgen.media.lego.rule_pictures import TRAIL_BRICK, LegoPictures
from boardgen.media.render.sheet import Sheet, rules_sheet

T = TypeVar("T")


def lego_sheet(rulebook: Rulebook, assembly: Assembly, language: str, paper: str) -> Sheet:
    pieces = assembly.pieces
    if pieces.frugal and pieces.has_trails:
        sections = (replace(each, blocks=_frugal(each.blocks, pieces)) for each in rulebook.sections)
        rulebook = replace(rulebook, sections=tuple(sections))
    wordings = (pieces.options.style, "lego", pieces.chance.value)
    return rules_sheet(rulebook, language, paper, wordings=wordings, pictures=LegoPictures(assembly))


def _frugal(block: T, pieces: Pieces) -> T:
    """With trail bricks in the box and in the examples."""
    changed: object = block
    match block:
        case tuple():
            changed = tuple(_frugal(each, pieces) for each in block)
        case Strip(examples):
            changed = Strip(_frugal(examples, pieces))
        case Beside(picture, blocks):
            changed = Beside(_frugal(picture, pieces), _frugal(blocks, pieces))
        case Example(scene):
            changed = replace(block, scene=_with_trail_bricks(scene))
        case Gallery(entries) if any(entry.text.key == "box.tiles" for entry in entries):
            bricks = Entry(TRAIL_BRICK, say("lego.box.trail-bricks", count=pieces.trail_bricks))
            changed = Gallery((*(_counted(entry, pieces) for entry in entries), bricks))
    return changed  # type: ignore[return-value]


def _counted(entry: Entry, pieces: Pieces) -> Entry:
    if isinstance(entry.subject, Piece) and entry.subject.kind is Kind.TRAIL:
        return replace(entry, text=say(entry.text.key, **{**entry.text.values, "count": pieces.stock[entry.subject]}))
    return entry


def _with_trail_bricks(scene: Scene) -> Scene:
    ridden = {each.cell for each in scene.table.placements if each.piece.kind is Kind.FROG}
    placements = []
    for each in scene.table.placements:
        left = each.piece.kind in (Kind.TRAIL, Kind.START) and each.cell not in ridden
        if not left or each.piece.kind is Kind.START:
            placements.append(each)
        if left:
            placements.append(replace(each, piece=TRAIL_BRICK))
    return replace(scene, table=scene.table.with_placements(*placements))
