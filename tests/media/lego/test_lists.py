"""Lists of owned bricks, as the sites write them and as people save them again."""

import random
import re

import pytest

from boardgen.core.errors import InputError
from boardgen.media.lego import exports
from boardgen.media.lego.catalogue import BRICKS, BY_NAME, DISC, PARTS, PLATES, TILES
from boardgen.media.lego.colours import ANY_COLOUR, BLACK, BLUE, COLOURS, DARK_GREEN, GREEN, RED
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
    "a wanted list": BRICKLINK.replace("QTY", "QTYFILLED").replace("</ITEM>", "<MINQTY>50</MINQTY></ITEM>"),
    "an order": BRICKLINK.replace("<INVENTORY>", "<ORDERS><ORDER><ORDERID>1</ORDERID>").replace(
        "</INVENTORY>", "</ORDER></ORDERS>"
    ),
    "a set's inventory": BRICKLINK.replace(
        "</INVENTORY>",
        "<ITEM><ITEMID>3001</ITEMID><COLOR>5</COLOR><QTY>9</QTY><ALTERNATE>Y</ALTERNATE></ITEM>"
        "<ITEM><ITEMID>3023</ITEMID><COLOR>11</COLOR><QTY>9</QTY><COUNTERPART>Y</COUNTERPART></ITEM></INVENTORY>",
    ),
    "a set's inventory as text": "Type\tItem No\tItem Name\tQty\tColor ID\tExtra?\tAlternate?\tCounterpart?\n"
    "P\t3001\tBrick\t7\t5\tN\tN\tN\nP\t3069\tTile\t2\t7\tY\tN\tN\nP\t3023\tPlate\t1\t11\tN\tN\tN\n"
    "P\t3001\tBrick\t9\t5\tN\tY\tN\n",
    "an order as CSV": "Order ID,Seller,Condition,Item Description,Qty,Each,Item Type,Item Number\n123,Ann,,,,,,\n"
    ",,Used,Red Brick 2 x 4,7,$0.10,Part,3001\n,,New,Blue Tile 1 x 2,2,$0.05,Part,3069\n"
    ",,New,Black Plate 1 x 2,1,$0.02,Part,3023\n",
    "leocad": 'Part Name,Color,Quantity,Part ID,Color Code\n"Brick  2 x  4","Red",7,3001.dat,4\n'
    '"Tile  1 x  2","Blue",2,3069b.dat,1\n"Plate  1 x  2","Black",1,3023.dat,0\n',
    "stud.io": "BLItemNo\tElementId\tLdrawId\tPartName\tBLColorId\tLDrawColorId\tColorName\tQty\tWeight\n"
    "3001\t300121\t3001.dat\tBrick\t5\t4\tRed\t7\t2.3\n3069\t1\t3069b.dat\tTile\t7\t1\tBlue\t2\t1\n"
    "3023\t2\t3023.dat\tPlate\t11\t0\tBlack\t1\t1\n\nTotal qty\tTotal Weight\n10\t19.1\n",
    "brickset": 'SetNumber,PartID,Quantity,Colour,DesignID\n"1-1",300121,7,"Bright Red",3001\n'
    '"1-1",306923,2,"Bright Blue",3069\n"1-1",302326,1,"Black",3023\n',
    "names beside numbers": "Part,Color ID,Colour,Quantity\n3001,5,red,7\n3069b,7,Blue,2\n3023,11,BLACK,1\nTotal,,,10",
    "a numbering that is named": "Part,BrickLink Colour,Qty\n3001,5,7\n3069b,7,2\n3023,11,1",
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
    assert [tub[Lot(*lot)] for lot in ((BRICKS[2, 4], RED), (TILES[1, 2], BLUE), (PLATES[1, 2], BLACK))] == [7, 2, 1]
    assert (tub.total(), tub.unknown) == (10, 0)
    assert not tub.doubts


@pytest.mark.parametrize(
    ("content", "doubt"),
    [
        ("Part Number,Colour ID,Qty\n3001,7,2", r"line 2: .*ambiguous.*Rebrickable's, Light Gray.*BrickLink's is Blue"),
        ("Item Number,Color,Qty\n3001,4,2", r"BrickLink's, Orange.*Rebrickable's is Red"),
        (CSV + "3001,86,1", r"line 5: .*BrickLink's is Light Bluish Gray"),
        (BRICKLINK.replace("QTY", "MINQTY"), "line 2: this is a wanted list"),
    ],
)
def test_a_list_that_can_be_read_in_two_ways_says_which_was_taken(read, content, doubt):
    [said] = read(content).doubts
    assert re.search(f"bricks-0, .*{doubt}", said)


def test_what_is_only_wanted_is_not_owned(read):
    assert read(BRICKLINK.replace("QTY", "MINQTY")).total() == 0


def test_dark_green_is_lego_s_own_only_beside_its_design_ids(read):
    assert read("DesignID,Colour,Quantity\n3001,Dark Green,1").colours() == [GREEN]
    assert read("Part,Colour,Quantity\n3001,Dark Green,1").colours() == [DARK_GREEN]


@pytest.mark.parametrize("written", ['"1,752"', "1.752", "1 752", "1752.0"])
def test_a_quantity_may_be_in_thousands(read, written):
    assert read(f"Part,Color,Quantity\n3001,4,{written}").total() == 1752


def test_an_equivalent_mould_serves(read):
    tub = read("Part,Color,Quantity\n3065,4,1\n4150,4,2\n6223,4,3")
    assert [tub[Lot(part, RED)] for part in (BRICKS[1, 2], DISC, BRICKS[2, 2])] == [1, 2, 3]


@pytest.mark.parametrize("write", [exports.bricklink, exports.rebrickable])
def test_our_own_lists_read_back(read, write):
    dice = random.Random(0)
    lots = {Lot(part, dice.choice((*COLOURS, ANY_COLOUR))): dice.randint(1, 5000) for part in PARTS * 4}
    tub = read(write(lots).replace(b"MINQTY", b"QTY"))
    assert {lot: tub[lot] for lot in lots} == lots


def test_lists_add_up_and_moulds_of_one_job_are_one(read):
    tub = read(CSV, BRICKLINK, "Part,Color,Quantity\n3794a,4,1\n3794b,4,2\n15573,4,4")
    assert (tub[Lot(BRICKS[2, 4], RED)], tub[Lot(BY_NAME["Jumper plate 1×2"], RED)]) == (14, 7)


def test_unknown_parts_colours_and_sets_are_counted_and_passed_over(read):
    a_set = "<ITEM><ITEMTYPE>S</ITEMTYPE><ITEMID>3001</ITEMID><COLOR>5</COLOR><QTY>100</QTY></ITEM></INVENTORY>"
    tub = read(CSV + "973pr0001,4,3\n3001,41,20\n", BRICKLINK.replace("</INVENTORY>", a_set))
    assert (tub.total(), tub.unknown) == (20, 123)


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
        (CSV + "3001,,2\n", "(?s)line 5.*the colour of '3001'.*the colour's name or number"),
        (CSV + "3001,4,7.000\n", "line 5.*could be thousands or a decimal"),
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
    with pytest.raises(InputError, match="defines no entities"):
        read(entity + BRICKLINK.replace("3001", "&part;"))
