"""A maker's names: settled once, cut short without becoming alike, and set in a font of the maker's own."""

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from hypothesis import given
from hypothesis import strategies as st

from boardgen.core.errors import InputError
from boardgen.games.loading import load
from boardgen.media.render import pdf
from boardgen.theme.art import fonts, lettering
from boardgen.theme.art.shapes import polygons
from boardgen.theme.resolving import theme_of
from boardgen.theme.words.fitting import cut_names, wrapped
from boardgen.theme.words.names import settle
from tests.support import layout

CHINESE = "小大青蛙池塘かえる"


def write_font(path, characters=CHINESE, rights=0):
    """Each character is a stack of bars: one for the first, two for the second, then three, then one again."""
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    for index, character in enumerate(characters):
        pen = TTGlyphPen(None)
        for low in range(0, 300 * (index % 3 + 1), 300):
            pen.moveTo((100, low))
            for corner in ((100, low + 150), (900, low + 150), (900, low)):
                pen.lineTo(corner)
            pen.closePath()
        glyphs[f"uni{ord(character):04X}"] = pen.glyph()
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(letter): f"uni{ord(letter):04X}" for letter in characters})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 100)))
    font.setupHorizontalHeader(ascent=880, descent=-120)
    font.setupNameTable({"familyName": "Bars", "styleName": "Regular", "psName": "Bars"})
    font.setupOS2(fsType=rights)
    font.setupPost()
    font.save(path)


def with_font(folder, more=""):
    (folder / "game.yaml").write_text(f"game: hoppy-trails\ntheme: {{font: bars.ttf}}\n{more}", "utf-8")
    return load(folder / "game.yaml")


@pytest.mark.parametrize(
    ("typed", "language", "printed"),
    [
        (("小青蛙", "大青蛙"), "en", ["Player 1", "Player 2"]),
        (("小青蛙", "Tom"), "es", ["Jugador 1", "Tom"]),
        (("Mia 🐸", "Tom"), "en", ["Mia", "Tom"]),
        (("Mia 🐸", "Mia"), "en", ["Player 1", "Mia"]),
        (("小青蛙", "Player 1"), "en", ["Player 2", "Player 1"]),
        (("A青蛙", "Tom"), "en", ["Player 1", "Tom"]),
    ],
)
def test_a_name_that_no_font_has_is_settled_with_one_warning(typed, language, printed):
    players = ", ".join(f"{{name: {name}}}" for name in typed)
    settled = settle(layout(f"game: hoppy-trails\nlanguage: {language}\nplayers: [{players}]"))
    assert [player.name for player in settled.layout.players] == printed
    (warning,) = settled.warnings
    assert f"“{typed[0]}” is printed as “{printed[0]}”" in warning
    assert "theme.font" in warning


def test_long_names_are_cut_where_they_differ():
    assert cut_names(["Granny Josephine Smith", "Granny Josephine Jones"], lambda text: len(text) <= 12) == [
        "Granny…Smith",
        "Granny…Jones",
    ]


@given(
    st.lists(st.text("ab12 ", min_size=1, max_size=14).map(fonts.drawable), max_size=4, unique=True), st.integers(4, 9)
)
def test_names_that_are_cut_short_fit_and_stay_different(names, room):
    cuts = cut_names(names, lambda text: len(text) <= room)
    assert len(set(cuts)) == len(names)
    assert all(len(cut) <= room and (cut == name or len(name) > room) for cut, name in zip(cuts, names, strict=True))


def test_a_wrapped_line_runs_the_way_that_its_title_does():
    first, second = wrapped("Wonderfullest ضفدع pond", 95, 10, bold=True)
    assert first == "Wonderfullest"
    assert fonts.visual(second) == f"{fonts.visual('ضفدع')} pond"
    first, second = wrapped("צפרדעיםצפרדעים pond בריכה", 95, 10, bold=True)
    assert fonts.visual(second) == f"{fonts.visual('בריכה')} pond"


def test_a_themes_font_brings_chinese_to_paper_and_plastic(tmp_path):
    write_font(tmp_path / "bars.ttf")
    game = with_font(tmp_path, "title: 池塘かえる\nplayers: [{name: 小青蛙}, {name: 大青蛙 Jo}]")
    assert (settle(game).layout, settle(game).warnings) == (game, [])
    with fonts.using(theme_of(game).font):
        data = pdf.document_bytes([pdf.paragraph("From 小青蛙")], paper="a4", title=game.title)
        assert len(polygons(lettering.text_outline("小大青", 6, display=True))) == 1 + 2 + 3
    (page,) = pdf.page_texts(data)
    assert "From 小青蛙" in page
    assert game.title in page
    assert lettering.text_outline("小大青", 6, display=True).is_empty


@pytest.mark.parametrize(("rights", "length", "cause"), [(2, None, "forbids embedding"), (0, 400, "is damaged")])
def test_a_bad_font_is_refused_with_its_line(tmp_path, rights, length, cause):
    write_font(font := tmp_path / "bars.ttf", rights=rights)
    font.write_bytes(font.read_bytes()[:length])
    with pytest.raises(InputError, match=f"(?s)line 2.*{cause}"):
        with_font(tmp_path)
