"""A model as an LDraw file, a BrickLink wanted list and a Rebrickable parts list."""

from collections.abc import Callable, Iterator, Mapping

from boardgen.core.rulebook import Value
from boardgen.media.lego.model import Brick, Entry, Lot, Model, Rotation, product, rotated

# LDraw's −Y is up, and its Z runs north.
_TO_LDRAW: Rotation = ((1, 0, 0), (0, 0, -1), (0, 1, 0))
_FROM_LDRAW: Rotation = ((1, 0, 0), (0, 0, 1), (0, -1, 0))
_INHERITED_COLOUR = 16


def ldraw(model: Model, plain: Callable[[Value], str] = str) -> bytes:
    """One file that holds the model and then its sub-models: UTF-8 with no BOM, and CRLF line ends."""
    lines = [*_file(model, f"Board game: {model.title}")]
    for small in model.sub_models:
        lines += _file(small, plain(small.title))
    return "".join(f"{line}\r\n" for line in lines).encode()


def _file(model: Model, description: str) -> Iterator[str]:
    yield f"0 FILE {model.name}.ldr"
    # A description starts with a word of ours, so a title such as "STEP" is never read as a command.
    yield f"0 {' '.join(description.split())}"
    yield f"0 Name: {model.name}.ldr"
    yield "0 Author: boardgen"
    for step in model.steps:
        yield from map(_reference, step.entries)
        yield "0 STEP"
    yield "0 NOFILE"


def _reference(entry: Entry) -> str:
    if isinstance(entry, Brick):
        colour, file, origin = entry.colour.ldraw, entry.part.file, entry.part.ldraw_origin
    else:
        colour, file, origin = _INHERITED_COLOUR, f"{entry.model.name}.ldr", 0
    position = rotated(_TO_LDRAW, entry.pose.point((0, 0, origin)))
    rows = product(_TO_LDRAW, product(entry.pose.rotation, _FROM_LDRAW))
    return " ".join(map(str, (1, colour, *position, *(value for row in rows for value in row), file)))


def bricklink(inventory: Mapping[Lot, int]) -> bytes:
    """BrickLink's upload form refuses an XML declaration and empty tags."""
    items = (
        f"  <ITEM><ITEMTYPE>P</ITEMTYPE><ITEMID>{part.bricklink}</ITEMID>"
        f"<COLOR>{colour.bricklink}</COLOR><MINQTY>{count}</MINQTY></ITEM>\n"
        for (part, colour, _), count in inventory.items()
    )
    return f"<INVENTORY>\n{''.join(items)}</INVENTORY>\n".encode()


def rebrickable(inventory: Mapping[Lot, int]) -> bytes:
    rows = (f"{part.rebrickable},{colour.rebrickable},{count}\r\n" for (part, colour, _), count in inventory.items())
    return f"Part,Color,Quantity\r\n{''.join(rows)}".encode()
