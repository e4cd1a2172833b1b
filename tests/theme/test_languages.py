import re
from pathlib import Path

import pytest

import boardgen
from boardgen.cli.app import run
from boardgen.config.model import LANGUAGES
from boardgen.config.reading import MAX_BYTES, read_file
from boardgen.core.errors import InputError
from boardgen.core.rulebook import Listing, Name, say
from boardgen.runtime.resources import bundled
from boardgen.theme.words.catalogue import gaps_of, load_catalogue, topics
from boardgen.theme.words.export import whole_language
from boardgen.theme.words.phrases import Translator, validate_language

ENGLISH = load_catalogue("en").phrases


@pytest.fixture
def translation(tmp_path):
    def write(text, encoding="utf-8"):
        path = tmp_path / "mine.yaml"
        path.write_bytes(text.encode(encoding))
        return str(path)

    return write


@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_no_phrase_is_missing(code):
    assert list(topics(code)) == list(topics("en"))
    for topic, phrases in topics(code).items():
        assert list(phrases) == list(topics("en")[topic])
        for key, forms in phrases.items():
            assert any(forms.values()) == any(ENGLISH[key].values()), key
            assert gaps_of(forms) == gaps_of(ENGLISH[key]), key
            words = re.findall(r"[a-z]{3,}", re.sub(r"\{\w+\}|\[.*?\]", "", forms["other"]))
            assert len(words) < 2 or forms != ENGLISH[key], f"{key} is still in English"


def test_no_bundled_file_has_a_key_twice():
    assert all(not read_file(path).faults for path in (bundled("templates") / "languages").rglob("*.yaml"))


def test_the_code_and_the_english_file_have_the_same_keys():
    source = "".join(path.read_text("utf-8") for path in Path(boardgen.__file__).parent.rglob("*.py"))
    stems = tuple(re.findall(r'say\([^()]*?f"([a-z]+\.[a-z.-]*)\{', source))
    for key in {key.partition("@")[0] for key in ENGLISH}:
        assert key in ENGLISH
        assert f'"{key}"' in source or key.startswith(stems), f"{key} is never used"
    named = set(re.findall(r'\bsay\(\s*"([^"]+)"', source) + re.findall(r'"((?:trails|rush|own)\.[a-z.-]+)"', source))
    assert named - set(ENGLISH) == set()


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", ["0 flowers", "1 flower", "2 flowers"]),
        ("de", ["0 Blüten", "1 Blüte", "2 Blüten"]),
        ("fr", ["0 fleur", "1 fleur", "2 fleurs"]),
        ("es", ["0 flores", "1 flor", "2 flores"]),
    ],
)
def test_plurals(code, expected):
    assert [Translator(code).plain(say("flowers", count=count)) for count in range(3)] == expected


def test_lists_and_decimals_follow_the_language():
    assert Translator("en").plain(Listing(("A", "B", "C"))) == "A, B and C"
    assert Translator("de").plain(Listing((22.5, "B"), "or")) == "22,5 oder B"


def test_a_makers_language_has_its_own_plurals_and_falls_back_on_english(translation):
    forms = '  one: "{count} kwiat"\n  few: "{count} kwiaty"\n  many: "{count} kwiatów"\n'
    polish = Translator(translation(f"language: pl\nflowers:\n{forms}"))
    said = [polish.plain(say("flowers", count=count)) for count in (1, 3, 12, 22)]
    assert said == ["1 kwiat", "3 kwiaty", "12 kwiatów", "22 kwiaty"]
    assert polish.warnings() == []
    assert polish.plain(say("points", count=3)) == "3 points"
    assert "players, points, spaces and" in polish.warnings()[0]


def test_a_translation_is_never_run(translation):
    hostile = "{{ 7*7 }} {% if 1 %} {title.__class__} {0} %s $x <img src='x'/> &amp;"
    translator = Translator(translation(f'language: nl\nbox.heading: "{hostile}"\n'))
    assert translator.plain(say("box.heading")) == hostile
    assert "<img" not in translator.markup(say("box.heading"))


def test_a_value_is_never_read_as_a_gap_or_as_bold():
    phrase = say("trails.key.home", name=Name("**{cell}** <b>", 0), cell="A1")
    assert Translator("en").markup(phrase) == "<b>**{cell}** &lt;b&gt;</b>: Home, A1"


def test_a_name_that_no_font_can_show_becomes_the_seats_number():
    assert Translator("fr").plain(Name("蛙", 2)) == "Joueur 3"


def test_a_kit_has_its_own_words():
    assert "Roll the die" in Translator("en").plain(say("rush.turn.roll"))
    assert "Roll the die" in Translator("en", ("lego", "die")).plain(say("rush.turn.roll"))
    assert "Draw a token" in Translator("en", ("lego", "bag")).plain(say("rush.turn.roll"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_translation_reads_as_people_save_it(translation, encoding):
    path = translation("language: no\r\nbox.heading: 1.10\r\nturn.heading: Din tur på\r\n", encoding)
    assert Translator(path).plain(Listing((say("box.heading"), say("turn.heading")))) == "1.10 og Din tur på"


def test_a_translation_may_have_tabs_odd_spaces_and_a_western_code_page(translation):
    text = 'language:\xa0nl\nflowers:\n\tone: "{count} bloem"\n\tother: "{count} bloemen"\nbox.heading:\xa0"Één doos"\n'
    for encoding in ("utf-8", "cp1252"):
        said = Listing((say("flowers", count=2), say("box.heading")))
        assert Translator(translation(text, encoding)).plain(said) == "2 bloemen en Één doos"


@pytest.mark.parametrize(("code", "words", "encoding"), [("pl", "Zawartość", "cp1250"), ("ru", "В коробке", "cp1251")])
def test_a_translation_may_be_in_its_own_code_page(translation, code, words, encoding):
    assert (
        Translator(translation(f"language: {code}\nbox.heading: {words}", encoding)).plain(say("box.heading")) == words
    )


def test_square_brackets_in_a_makers_translation_are_printed_as_typed(translation):
    assert Translator(translation('language: en\nbox.heading: "[a frog]"')).plain(say("box.heading")) == "[a frog]"


def test_what_a_translation_lacks_comes_from_its_base_or_else_english(translation):
    phrases = Listing((say("box.heading"), say("spaces.heading"), say("try.heading")), ", ")
    assert Translator(translation("language: de\nbase: de")).plain(phrases) == "Inhalt, Sonderfelder, Ändert euer Spiel"
    assert Translator(translation("language: de")).plain(phrases) == "In the box, Sonderfelder"
    assert Translator(translation("language: nl")).plain(phrases) == "In the box, Special spaces"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("box.heading: Doos", 1, "which language"),
        ("language: xx-nonsense", 1, "not a known language"),
        ("language: nl\nbase: nl", 2, "not a bundled language"),
        ("language: he", 1, "left to right"),
        ("language: nl\nbox.headng: Doos", 2, "Did you mean box.heading"),
        ("language: nl\nbox.heading: A\nbox.heading: B", 3, "on lines 2 and 3"),
        ('language: nl\n\nplayer: "Speler {nummer}"', 3, "{nummer} is not a gap"),
        ("language: nl\nplayer: Speler", 2, "{number} is missing"),
        ('language: pl\nflowers:\n  one: "{count} a"\n  other: "{count} b"', 2, "few and many"),
        ('language: nl\nflowers:\n  een: "{count} a"', 2, "not a plural form"),
        ("language: nl\nbox.heading:\n  one: A\n  other: B", 2, "no plural forms"),
        ('language: nl\nbox.heading: "**Doos"', 2, "no partner"),
        ('language: nl\nbox.heading: "Doos\n', 2, "not valid YAML"),
        ("language: nl\nplayer: {number} speler", 2, "quotes"),
        ("language: nl\nbox.heading: \x01", 2, "control character"),
        ("language: nl\nbox.heading: " + "[" * 300, 2, "limit"),
        ('language: nl\nwarning: ""', 2, "cannot be left out"),
        ("language: nl\nflowers: {}", 2, "double quotes"),
        ("- a list", 1, "expected keys"),
        ("language: nl\nbox.heading: " + "x" * 601, 2, "limit of 600"),
        ('language: nl\nplayer: "{number} {number} {number}"', 2, "limit of 2"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_bad_translation_is_refused_with_its_file_and_line(translation, text, line, words):
    path = translation(text)
    with pytest.raises(InputError) as refusal:
        validate_language(path)
    assert f"{path}, line {line}:" in str(refusal.value)
    assert words in str(refusal.value)


def test_all_faults_come_at_once(translation):
    with pytest.raises(InputError, match=r"(?s)line 2.*line 3"):
        validate_language(translation("language: nl\nnope: A\nplayer: B"))


def test_a_file_that_cannot_be_read_is_refused(translation, tmp_path):
    with pytest.raises(InputError, match="no such translation"):
        validate_language(str(tmp_path))
    with pytest.raises(InputError, match="256 KiB"):
        validate_language(translation("#" * (MAX_BYTES + 1)))


def test_translate_writes_a_file_that_loads_and_never_overwrites(tmp_path, capsys):
    path = tmp_path / "mine.yaml"
    assert run(["translate", "de", "-o", str(path)]) == 0
    assert list(load_catalogue(str(path)).phrases) == list(load_catalogue("de").phrases)
    assert run(["translate", "-o", str(path)]) == 2
    assert path.read_text("utf-8") == whole_language("de")
    assert run(["translate", "xx"]) == 2
    assert "en, de, fr, es" in capsys.readouterr().err
