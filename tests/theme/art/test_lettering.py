import pytest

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
    assert [letter.character for letter in lettering.letters("דן", 6)] == ["ן", "ד"]
    assert fonts.visual("بن") == "\N{ARABIC LETTER NOON FINAL FORM}\N{ARABIC LETTER BEH INITIAL FORM}"


def test_text_shrinks_and_then_shortens_to_fit():
    assert lettering.fit_text("Pip", 60, 8, 5) == ("Pip", 8)
    text, height = lettering.fit_text("Puddles", 40, 8, 5)
    assert (text, lettering.text_width(text, height)) == ("Puddles", pytest.approx(40))
    text, height = lettering.fit_text("Puddles the Magnificent", 40, 8, 5)
    assert text.endswith("…")
    assert height == 5
    assert lettering.text_width(text, height) <= 40
