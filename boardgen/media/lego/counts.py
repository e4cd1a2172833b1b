"""Reads the written model and lists back, and adds up the booklet's steps, to see that all need the same parts."""

import csv
from collections import Counter
from collections.abc import Callable, Mapping
from xml.etree import ElementTree

from boardgen.media.lego.model import Lot, Model
from boardgen.media.lego.sequence import kind_of

Counts = Counter[tuple[str, str]]
"""By one system's part and colour ids."""


def count_faults(model: Model, files: Mapping[str, bytes]) -> list[str]:
    def by_ids(lots: Mapping[Lot, int], ids: Callable[[Lot], tuple[str, int]]) -> Counts:
        counts: Counts = Counter()
        for lot, count in lots.items():
            part, colour = ids(lot)
            counts[part, str(colour)] += count
        return counts

    agree = {
        "board.ldr": _in_ldraw(files["board.ldr"])
        == by_ids(model.inventory, lambda lot: (lot.part.file, lot.colour.ldraw)),
        "bricklink.xml": _in_bricklink(files["bricklink.xml"])
        == by_ids(model.wanted, lambda lot: (lot.part.bricklink, lot.colour.bricklink)),
        "rebrickable.csv": _in_rebrickable(files["rebrickable.csv"])
        == by_ids(model.wanted, lambda lot: (lot.part.rebrickable, lot.colour.rebrickable)),
        "the steps": _in_steps(model) == model.inventory,
    }
    return [f"the counts in {name} differ from the inventory" for name, same in agree.items() if not same]


def _in_ldraw(data: bytes) -> Counts:
    files: dict[str, list[tuple[str, str]]] = {}
    for words in map(str.split, data.decode().split("\r\n")):
        if words[:2] == ["0", "FILE"]:
            references = files[words[2]] = []
        elif words[:1] == ["1"]:
            references.append((words[-1], words[1]))

    def parts_of(name: str) -> Counts:
        counts: Counts = Counter()
        for file, colour in files[name]:
            counts.update(parts_of(file) if file in files else [(file, colour)])
        return counts

    return parts_of(next(iter(files)))


def _in_bricklink(data: bytes) -> Counts:
    items = ElementTree.fromstring(data)
    return Counter(
        {(item.findtext("ITEMID", ""), item.findtext("COLOR", "")): int(item.findtext("MINQTY", 0)) for item in items}
    )


def _in_rebrickable(data: bytes) -> Counts:
    rows = csv.DictReader(data.decode().splitlines())
    return Counter({(row["Part"], row["Color"]): int(row["Quantity"]) for row in rows})


def _in_steps(model: Model) -> Counter[Lot]:
    """What a builder takes from the box: each step's list, times the copies that its heading asks for."""
    taken: Counter[Lot] = Counter()
    for each, copies in {model: 1, **model.sub_models}.items():
        for kind in map(kind_of, each.entries):
            if isinstance(kind, Lot):
                taken[kind] += copies
    return taken
