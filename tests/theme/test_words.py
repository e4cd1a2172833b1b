"""A theme's nouns in every sentence, with sound grammar."""

import re

import pytest

from boardgen.cli.app import run
from boardgen.config.model import LANGUAGES
from boardgen.core.errors import InputError
from boardgen.core.rulebook import say
from boardgen.games.loading import load
from boardgen.runtime.resources import bundled
from boardgen.theme.resolving import theme_of
from boardgen.theme.words.catalogue import bundled_catalogue, topics
from boardgen.theme.words.export import whole_language
from boardgen.theme.words.names import settle
from boardgen.theme.words.nouns import BRACKETS, nouns_of, role_of
from boardgen.theme.words.phrases import Translator, validate_language
from tests.media.paper.sheets import pond_words_in
from tests.support import layout

THEMES = ("space", "garden")


def theme(config):
    return theme_of(layout(f"game: hoppy-trails\ntheme: {config}"))


@pytest.mark.parametrize(
    ("name", "one", "many"),
    [
        ("rocket", "A rocket", "rockets"),
        ("owl", "An owl", "owls"),
        ("unicorn", "A unicorn", "unicorns"),
        ("umbrella", "An umbrella", "umbrellas"),
        ("hourglass", "An hourglass", "hourglasses"),
        ("UFO", "A UFO", "UFOs"),
        ("X-wing", "An X-wing", "X-wings"),
        ("éclair", "An éclair", "éclairs"),
        ("Fairy", "A Fairy", "Fairies"),
        ("monkey", "A monkey", "monkeys"),
        ("werewolf", "A werewolf", "werewolves"),
        ("knife", "A knife", "knives"),
        ("snowman", "A snowman", "snowmen"),
        ("human", "A human", "humans"),
        ("jellyfish", "A jellyfish", "jellyfish"),
        ("sheep", "A sheep", "sheep"),
        ("Mouse", "A Mouse", "Mice"),
        ("house", "A house", "houses"),
        ("fox", "A fox", "foxes"),
        ("octopus", "An octopus", "octopuses"),
        ("potato", "A potato", "potatoes"),
        ("piano", "A piano", "pianos"),
        ("black hole", "A black hole", "black holes"),
        ("piece of eight", "A piece of eight", "pieces of eight"),
    ],
)
def test_in_english_a_noun_is_enough(name, one, many):
    nouns = nouns_of(theme(f"{{frog: {{name: {name}}}}}"))
    assert (nouns["A frog"], nouns["frogs"]) == (one, many)


def test_a_plural_that_is_given_wins_and_a_noun_stays_text():
    odd = theme('{flower: {name: "**{count}** <b>[log]", plural: "{{ 7*7 }}"}}')
    words = Translator("en", theme=odd)
    assert words.markup(say("flowers", count=1)) == "1\xa0**{count}** &lt;b&gt;[log]"
    assert words.plain(say("flowers", count=2)) == "2 {{ 7*7 }}"


def test_a_lesser_noun_goes_when_its_role_is_renamed():
    assert [nouns_of()[role] for role in ("leapfrog", "bed", "bank")] == ["leapfrog", "flower bed", "bank"]
    assert [nouns_of(theme("{frog: rocket}"))[role] for role in ("leapfrog", "bed")] == ["jump", "flower bed"]


@pytest.mark.parametrize(
    ("name", "language", "key", "expected"),
    [
        ("space", "en", "rush.variant.stork-escape", "Flying Saucer Escape."),
        ("space", "de", "rush.ruling.jump-stork", "Das Ufo steht im Weg? Keine Rakete darf es überspringen."),
        ("space", "de", "trails.logs.rule", "neben einem Asteroiden mit Stern"),
        ("space", "de", "trails.goal", "Die Rakete mit den meisten Sternen"),
        ("space", "de", "trails.set-up.frogs", "jede Rakete auf ihren Start"),
        ("garden", "de", "rush.face.stork", "Setze den Fuchs auf einen Hasen, der nicht"),
        ("space", "fr", "trails.goal", "le plus d’étoiles"),
        ("space", "fr", "trails.example.log", "à côté de l’astéroïde"),
        ("space", "fr", "trails.logs.rule", "montre son étoile"),
        ("garden", "fr", "rush.ruling.own-frog", "Le renard peut-il prendre un de vos lapins"),
        ("garden", "es", "trails.example.log", "junto a la cesta"),
        ("space", "es", "rush.variant.stork-escape", "uno de tus cohetes capturados en un planeta vacío"),
        ("pond", "es", "rush.variant.stork-escape", "una de tus ranas capturadas en un banco vacío"),
    ],
)
def test_the_words_round_a_noun_agree(name, language, key, expected):
    assert expected in Translator(language, theme=theme(name)).plain(say(key))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_bracket_names_a_role(language):
    for topic in topics(language).values():
        for key, forms in topic.items():
            assert all(role_of(named) for words in forms.values() for named in BRACKETS.findall(words)), key


@pytest.mark.parametrize(
    ("language", "outside"),
    [
        ("de", r"(?:d(?:er|en|em|as)|[kdms]?ein(?:e[nmr]?)?|jede[nmrs]?|[aiv]o?m|ins|zu[mr])"),
        ("fr", r"(?:l[ea]|une?|d[eu]|au|s(?:on|a)|ce(?:tte)?|aucune?)"),
        ("es", r"(?:[de]?el|al|l[oa]s?|un[oa]?s?|otr[oa]s?|es[ea])"),
    ],
)
def test_no_article_is_left_outside_its_nouns_brackets(language, outside):
    """It would keep the pond's gender."""
    text = "\n".join(
        words for topic in topics(language).values() for forms in topic.values() for words in forms.values()
    )
    assert re.findall(rf"(?i)\b{outside} \[[a-z]+(?<!s)\]", text) == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", THEMES)
def test_no_phrase_of_another_theme_has_a_word_of_the_pond(name, language):
    catalogue = bundled_catalogue(language, theme(name))
    texts = [
        re.sub(r"\{\w+\}", "", catalogue.nouns.fill(words))
        for key, forms in catalogue.phrases.items()
        for words in forms.values()
        if not key.endswith(".credit")
    ]
    assert pond_words_in("\n".join(texts), language) == []
    assert pond_words_in(whole_language(language), language)
    assert catalogue.nouns.unworded == {}


def test_no_english_text_has_a_word_of_the_pond():
    for path in (bundled("templates") / "text").rglob("*.*"):
        prose = re.sub(r"(?s)\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}|\[[\w ]+\]|`[^`\n]*`", "", path.read_text("utf-8"))
        assert pond_words_in(prose) == [], path.name


def test_a_makers_noun_never_breaks_german_and_translate_writes_out_what_it_touches(tmp_path):
    config, words = tmp_path / "game.yaml", tmp_path / "words.yaml"
    own = "game: hoppy-trails\ntheme: {log: {name: Kiste}}\n"
    config.write_text(own + "language: de")
    game = load(config)
    assert "den Baumstamm" in Translator("de", theme=theme_of(game)).plain(say("trails.set-up.logs", count=1))
    (warning,) = settle(game).warnings
    assert all(part in warning for part in ("Baumstamm for Kiste", "box.log, trails.key.log", "boardgen translate"))

    assert run(["translate", str(config), "-o", str(words)]) == 0
    written = words.read_text("utf-8")
    phrases = [line for line in written.splitlines() if '"' in line]
    assert len(phrases) > 10
    assert all(re.search("Baumst[aä]mm", line) for line in phrases)

    config.write_text(own + "language: words.yaml")
    words.write_text(re.sub("Baumst[aä]mm", "Kiste", written).replace('"Kiste"', '"Baumstamm"', 1), "utf-8")
    (warning,) = settle(load(config)).warnings
    assert warning.startswith("1 of")
    assert "trails.key.log" in warning
    words.write_text(re.sub("Baumst[aä]mm", "Kiste", written), "utf-8")
    assert settle(load(config)).warnings == []
    translator = Translator(str(words))
    assert (translator.plain(say("box.heading")), translator.warnings()) == ("Inhalt", [])


def folder_theme(tmp_path, language, text):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / f"words.{language}.yaml").write_text(text, "utf-8")
    (tmp_path / "game.yaml").write_text("game: frog-rush\nlanguage: es\ntheme: ./mine")
    return load(tmp_path / "game.yaml")


def test_a_makers_theme_has_nouns_and_phrases_of_its_own(tmp_path):
    nouns = "nouns:\n  stork: {name: águila, plural: águilas, gender: f, vowel: yes}\n"
    game = folder_theme(tmp_path, "es", nouns + 'phrases:\n  name.stork: "¡[El stork]!"')
    words = Translator("es", theme=theme_of(game))
    assert words.plain(say("name.stork")) == "¡El águila!"
    assert words.plain(say("rush.variant.stork-escape")).startswith("Huida del águila")
    assert settle(game).warnings == []


def test_a_theme_that_lacks_a_language_is_reported(tmp_path):
    (warning,) = settle(folder_theme(tmp_path, "en", "nouns: {stork: eagle}")).warnings
    assert "cigüeña for eagle" in warning


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("nouns:\n  frog: gato", 2, "no plural or gender"),
        ("nouns:\n\n  frgo: {name: a, plural: b, gender: m}", 3, "Did you mean frog"),
        ("nouns:\n  frog: {name: a, plural: b, gender: n}", 2, "not a gender"),
        ("nouns:\n  frog: [a]", 2, "must be a word"),
        ("frog: gato", 1, "nouns: or phrases:"),
        ('phrases:\n  name.stork: "[el gato]"', 2, "names no role"),
        ('phrases:\n  rush.key.stork: "Aquí"', 2, "{cell} is missing"),
    ],
)
def test_bad_words_in_a_theme_are_refused_with_their_line(tmp_path, text, line, cause):
    with pytest.raises(InputError, match=f"words.es.yaml, line {line}:") as refusal:
        validate_language("es", theme_of(folder_theme(tmp_path, "es", text)))
    assert cause in str(refusal.value)
