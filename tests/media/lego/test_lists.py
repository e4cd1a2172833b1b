"""Lists of owned bricks, as the sites write them and as people save them again."""

import random

import pytest

from boardgen.core.errors import InputError
from boardgen.media.lego import exports
from boardgen.media.lego.catalogue import BRICKS, PARTS, PLATES, SMALL_JUMPER, TILES
from boardgen.media.lego.colours import ANY_COLOUR, BLACK, BLUE, COLOURS, RED
from boardgen.media.lego.model import Lot
from boardgen.media.lego.owned import lists
from boardgen.media.lego.owned.lists import read_owned

CSV = "Part,Color,Quantity\n3001,4,7\n3069b,1,2\n3023,0,1\n"
LOTS = (("3001", 5, 7), ("3069", 7, 2), ("3023", 11, 1))
BRICKLINK = "<INVENTORY>\n{}</INVENTORY>".format(
    "".join(
        f"<ITEM><ITEMTYPE>P</ITEMTYPE><ITEMID>{part}</ITEMID><COLOR>{colour}</COLOR><QTY>{count}</QTY></ITEM>\n"
        for part, colour, count in LOTS
    )
)
BRICKSTORE = '<?xml version="1.0" encoding="UTF-8"?>\n<BrickStoreXML><Inventory>{}</Inventory></BrickStoreXML>'.format(
    "".join(
        f"<Item><ItemID>{part}</ItemID><ItemTypeID>P</ItemTypeID><ColorID>{colour}</ColorID>"
        f"<Status>{status}</Status><Qty>{count}</Qty></Item>"
        for (part, colour, count), status in zip((*LOTS, ("3001", 5, 90)), "IEIX", strict=True)
    )
)
SAME_BRICKS = {
    "rebrickable": CSV,
    "spares and a lot twice": CSV.replace("y\n3001,4,7", "y,Is Spare\n3001,4,6,False") + "3001,4,1,True",
    "semicolons": CSV.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
    "a sep line and empty rows": "sep=;\n" + CSV.replace(",", ";") + ";;\n\n",
    "tabs in UTF-16": CSV.replace(",", "\t").encode("utf-16"),
    "old Mac line ends": CSV.replace("\n", "\r"),
    "a title and a total": 'My tub\n"Qty","Part","Colour"\n"7","3001","4"\n2,3069B,1\n1,3023,0\n10,Total,\n',
    "numbers as decimals": "part_num;color_id;quantity\n3001,0;4,0;7,0\n3069b;1;2\n3.023;0;1\n",
    "a note in Latin-1": "Part,Color,Quantity,Note\n3001,4,7,grün\n3069b,1,2,\n3023,0,1,".encode("latin-1"),
    "older moulds": CSV.replace("3069b", "3069a").replace("3023", "3023b"),
    "bricklink": BRICKLINK,
    "a wanted list": BRICKLINK.replace("QTY", "MINQTY"),
    "bricklink in UTF-16": f'<?xml version="1.0" encoding="UTF-16"?>{BRICKLINK}'.encode("utf-16"),
    "brickstore": BRICKSTORE,
    "brickstock": BRICKSTORE.replace("BrickStoreXML", "BrickStockXML").replace("?>", "?><!DOCTYPE BrickStockXML>"),
}


@pytest.fixture
def read(tmp_path):
    def read(*contents):
        paths = [tmp_path / f"bricks-{index}" for index in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_owned(map(str, paths))

    return read


@pytest.mark.parametrize("form", SAME_BRICKS)
def test_every_form_gives_the_same_bricks(read, form):
    tub = read(SAME_BRICKS[form])
    assert [tub.count(*lot) for lot in ((BRICKS[2, 4], RED), (TILES[1, 2], BLUE), (PLATES[1, 2], BLACK))] == [7, 2, 1]
    assert (len(tub), tub.unknown) == (10, 0)


@pytest.mark.parametrize("write", [exports.bricklink, exports.rebrickable])
def test_our_own_lists_read_back(read, write):
    dice = random.Random(0)
    lots = {Lot(part, dice.choice((*COLOURS, ANY_COLOUR))): dice.randint(1, 5000) for part in PARTS * 4}
    tub = read(write(lots))
    assert {lot: tub.count(lot.part, lot.colour) for lot in lots} == lots


def test_lists_add_up_and_moulds_of_one_job_are_one(read):
    tub = read(CSV, BRICKLINK, "Part,Color,Quantity\n3794a,4,1\n3794b,4,2\n15573,4,4")
    assert (tub.count(BRICKS[2, 4], RED), tub.count(SMALL_JUMPER, RED)) == (14, 7)


def test_unknown_parts_colours_and_sets_are_counted_and_passed_over(read):
    a_set = "<ITEM><ITEMTYPE>S</ITEMTYPE><ITEMID>3001</ITEMID><COLOR>5</COLOR><QTY>100</QTY></ITEM></INVENTORY>"
    tub = read(CSV + "973pr0001,4,3\n3001,41,20\n", BRICKLINK.replace("</INVENTORY>", a_set))
    assert (len(tub), tub.unknown) == (20, 123)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "not a list of parts"),
        ("game: frog-rush\n", "not a list of parts"),
        ("Set Number,Quantity\n3854-1,1\n", "no line has the headings Part, Color and Quantity"),
        ("<html><body>Log in</body></html>", "it starts with <html>"),
        (BRICKLINK[:-30], "line 4.*the XML is damaged"),
        (CSV + "3001,4,many\n", "line 5.*the quantity of '3001'"),
        (CSV + "3001,4,-2\n", "line 5.*the quantity of '3001'"),
        (CSV + "3001,4,99999999999\n", "line 5.*the quantity of '3001'"),
        (CSV + "3001,Red,2\n", "(?s)line 5.*the colour of '3001'.*the colour's number"),
        (CSV + ",4,2\n", "line 5.*a lot has no part"),
        (b"PK\x03\x04\x14\x00\x00\x00\x08\x00" + bytes(range(256)), "bricks-0"),
    ],
)
def test_what_is_no_list_is_refused_with_its_file_line_and_cause(read, content, message):
    with pytest.raises(InputError, match=message) as refusal:
        read(content)
    assert "bricks-0" in str(refusal.value)


def test_a_list_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(lists, "MAX_BYTES", 20)
    with pytest.raises(InputError, match="past the limit"):
        read(CSV)


def test_xml_reads_no_other_file(read, tmp_path):
    (tmp_path / "part").write_text("3001")
    entity = f'<!DOCTYPE INVENTORY [<!ENTITY part SYSTEM "{(tmp_path / "part").as_uri()}">]>'
    with pytest.raises(InputError, match="a lot has no part"):
        read(entity + BRICKLINK.replace("3001", "&part;"))
