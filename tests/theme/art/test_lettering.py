import io

import pytest
import shapely
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation

from boardgen.core.theme import File
from boardgen.theme.art import fonts, lettering
from boardgen.theme.art.shapes import polygons


@pytest.mark.parametrize(
    ("character", "pieces", "holes"),
    [
        ("B", 1, 2),
        ("8", 1, 2),
        ("O", 1, 1),
        ("i", 2, 0),
        ("Ż", 2, 0),
        ("ά", 2, 1),
        ("в", 1, 2),
        ("©", 2, 1),
        ("%", 3, 2),
    ],
)
def test_a_glyph_keeps_its_islands(character, pieces, holes):
    parts = polygons(lettering.glyph(character, 6))
    assert (len(parts), sum(len(part.interiors) for part in parts)) == (pieces, holes)


def test_every_latin_greek_and_cyrillic_letter_has_a_sound_outline():
    letters = fonts.drawable("".join(chr(code) for code in range(0x21, 0x500) if chr(code).isalnum()))
    assert len(letters) > 900
    shapes = {letter: lettering.glyph(letter, 6) for letter in letters}
    assert [letter for letter, shape in shapes.items() if shape.is_empty or not shape.is_valid] == []


def test_a_line_is_centred_and_as_high_as_asked():
    left, bottom, right, top = lettering.text_outline("HIH", 6).bounds
    assert (left, bottom, top) == pytest.approx((-right, -3, 3), abs=0.01)


def test_a_character_that_no_font_has_is_left_out_and_named():
    assert lettering.text_outline("A 🐸 B", 6).equals(lettering.text_outline("A B", 6))
    assert fonts.missing_characters("Żabi 🐸\ufe0f 蛙 🐸", "Квакушка\u200d") == ["🐸", "蛙"]


def test_an_accent_typed_apart_joins_its_letter():
    assert fonts.drawable("Zoe\u0308") == "Zoë"


def test_hebrew_and_arabic_run_from_right_to_left():
    left, right = sorted(polygons(lettering.text_outline("דן", 6)), key=lambda part: part.centroid.x)
    assert (left.area, right.area) == pytest.approx((lettering.glyph("ן", 6).area, lettering.glyph("ד", 6).area))
    assert fonts.visual("بن") == "\N{ARABIC LETTER NOON FINAL FORM}\N{ARABIC LETTER BEH INITIAL FORM}"


def test_text_shrinks_and_then_shortens_to_fit():
    assert lettering.fit_text("Pip", 60, 8, 5) == ("Pip", 8)
    text, height = lettering.fit_text("Puddles", 40, 8, 5)
    assert (text, lettering.text_width(text, height)) == ("Puddles", pytest.approx(40))
    text, height = lettering.fit_text("Puddles the Magnificent", 40, 8, 5)
    assert text.endswith("…")
    assert height == 5
    assert lettering.text_width(text, height) <= 40


def font_of(contours, bold=None):
    """A font of one letter, P. With `bold`, a variable one whose heaviest weight has those contours."""
    builder, pen = FontBuilder(1000), TTGlyphPen(None)
    builder.setupGlyphOrder([".notdef", "P"])
    builder.setupCharacterMap({ord("P"): "P"})
    for first, *rest in contours:
        pen.moveTo(first)
        for point in rest:
            pen.lineTo(point)
        pen.closePath()
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "P": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (600, 0), "P": (600, 0)})
    builder.setupHorizontalHeader()
    builder.setupNameTable({"familyName": "Trial", "styleName": "Regular"})
    if bold:
        moves = [(x - x0, y - y0) for (x0, y0), (x, y) in zip(contours[0], bold[0], strict=True)]
        builder.setupFvar([("wght", 100, 100, 700, "Weight")], [])
        builder.setupGvar({"P": [TupleVariation({"wght": (0, 1, 1)}, moves + [(0, 0)] * 4)]})
    builder.save(saved := io.BytesIO())
    return File("trial.ttf", saved.getvalue())


def stem(width):
    return [[(0, 0), (0, 730), (width, 730), (width, 0)]]


@pytest.mark.parametrize(("font", "width"), [(font_of(stem(20), stem(200)), 1.37), (font_of(stem(20)), 0.82)])
def test_a_hairline_font_is_engraved_wide_enough_to_print(font, width):
    with fonts.using(font):
        left, _, right, _ = lettering.glyph("P", 5, display=True).bounds
    assert right - left == pytest.approx(width, abs=0.03)


def test_a_letter_drawn_as_one_line_that_crosses_itself_keeps_its_hole():
    outside = [(0, 0), (0, 730), (550, 730), (550, 250), (60, 250)]
    inside = [(60, 390), (400, 390), (400, 590), (150, 590), (150, 0)]
    with fonts.using(font_of([outside + inside])):
        (letter,) = polygons(lettering.glyph("P", 7.29, display=True))
    assert [shapely.Polygon(hole).area for hole in letter.interiors] == [pytest.approx(2.5 * 2.0, rel=0.02)]
