"""`boardgen.build` with a list of owned bricks."""

import csv
from collections import Counter
from xml.etree import ElementTree

import pytest

import boardgen
from benchmarks.tubs import seeded_tub
from boardgen.core.errors import InputError
from boardgen.media.lego.exports import rebrickable
from boardgen.media.render.pdf import page_texts

CONFIG = """\
game: frog-rush
players: [{name: 小青蛙, from: south, to: north}, {name: 大青蛙, from: north, to: south}]
lego: {style: frugal, owned: my bricks.csv}
"""


def counts(path):
    with path.open(newline="") as file:
        return Counter({(row["Part"], row["Color"]): int(row["Quantity"]) for row in csv.DictReader(file)})


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("owned")
    (folder / "my bricks.csv").write_bytes(rebrickable(seeded_tub(0, size=200)) + b"973pr0001,4,3\r\n")
    (folder / "game.yaml").write_text(CONFIG, encoding="utf-8")
    return boardgen.build(folder / "game.yaml", folder / "kit", only="lego", workers=1)


@pytest.mark.slow
def test_the_missing_lists_the_manifest_and_the_inventory_agree(kit):
    lego, manifest = kit.folder / "lego", kit.manifest["lego"]
    owned, whole = counts(kit.folder.parent / "my bricks.csv"), counts(lego / "rebrickable.csv")
    missing = counts(lego / "missing.csv")
    named = Counter({lot: count for lot, count in whole.items() if lot[1] != "9999"})
    spare = Counter()
    for (part, _), count in (owned - named).items():
        spare[part, "9999"] += count
    assert missing == (named - owned) + (whole - named - spare)

    in_xml = sum(int(item.findtext("MINQTY")) for item in ElementTree.parse(lego / "missing.xml").getroot())
    assert 0 < manifest["missing"] == missing.total() == in_xml < whole.total() == manifest["total"]
    assert f"{in_xml} to buy" in manifest["summary"]
    inventory = " ".join(page_texts(lego / "instructions.pdf")[2:4])
    assert f"Left to buy: {in_xml}." in inventory
    assert (inventory.count(" buy "), inventory.count("✓ owned")) == (len(missing), len(whole) - len(missing))


@pytest.mark.slow
def test_unknown_parts_are_counted(kit):
    assert kit.manifest["lego"]["passed_over"] == 3
    assert sum("3 were passed over" in warning for warning in kit.warnings) == 1


@pytest.mark.slow
def test_names_that_cannot_be_drawn_leave_no_blank(kit):
    text = " ".join(page_texts(kit.folder / "lego" / "instructions.pdf"))
    assert all(f"Frog: Player {seat} · make" in text for seat in (1, 2))


def test_a_file_that_is_no_list_is_refused_before_any_long_work(tmp_path):
    (tmp_path / "my bricks.csv").write_text("Name,Age\nMia,7\n")
    (tmp_path / "game.yaml").write_text(CONFIG, encoding="utf-8")
    stages = []
    with pytest.raises(InputError, match=r"my bricks\.csv.*not a list of parts"):
        boardgen.build(tmp_path / "game.yaml", tmp_path / "kit", progress=lambda *stage: stages.append(stage))
    assert stages == []
    assert not (tmp_path / "kit").exists()
