import re
from pathlib import Path

import pypdfium2
import pytest

from boardgen.config.model import LANGUAGES
from boardgen.core.errors import InputError
from boardgen.games.loading import bundled_names
from boardgen.media.render import pdf
from boardgen.media.render.sheet import rules_sheet
from boardgen.theme.words.catalogue import SHEETS, load_catalogue, topics
from tests.media.paper.sheets import any_layout, blank_margin, pond_words_in, rulebook_of, rules, wording, words
from tests.support import CASES, layout

GAMES = ("hoppy-trails", "frog-rush")
TRAILS, RUSH = (f"game: {game}\n" for game in GAMES)
SPACES = {
    TRAILS: """spaces:
  - {name: Eddy, cells: [B5, I6], to: twin}
  - {name: Slide, cells: [E8], to: E3, flowers: -2, turn: miss}
  - {name: Spring, cells: [G5], flowers: 1, turn: again}""",
    RUSH: "spaces: [{name: Hide, cells: [E7], safe: true}, {name: Eddy, cells: [D5, H7], to: twin, turn: again}]",
}
ONE_SIDE = (
    *("clobber", "five-in-a-row", "four-in-a-row", "fox-and-hounds", "halma", "ludo", "reversi"),
    *("royal-game-of-ur", "snakes-and-ladders", "tic-tac-toe"),
)
"""Every other bundled game takes both sides of its leaf."""
WARNINGS = {"en": "under 3 years", "de": "unter 3 Jahren", "fr": "moins de 3 ans", "es": "menores de 3 años"}


@pytest.mark.slow
@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_a_stock_game_takes_two_pages(game, language, paper, size):
    sheet = rules(f"game: {game}\nlanguage: {language}\npaper: {paper}")
    pages = pdf.page_texts(sheet.data)
    assert len(pages) == 2
    assert pypdfium2.PdfDocument(sheet.data)[0].get_size() == pytest.approx(size, abs=1)
    assert all(WARNINGS[language] in page and not re.search(r"[{}]|\*\*", page) for page in pages)
    assert (" the " in " ".join(pages)) == (language == "en")
    assert sheet.warnings == []


@pytest.mark.slow
@pytest.mark.parametrize("name", bundled_names())
def test_every_bundled_game_has_a_sheet_on_one_leaf(name):
    assert len(pdf.page_texts(rules(name).data)) == (1 if name in ONE_SIDE else 2)


@pytest.mark.parametrize("game", GAMES)
def test_the_art_is_vector_and_the_fonts_are_embedded(game):
    data = rules(game).data
    assert b"/Subtype /Image" not in data
    assert (
        len(re.findall(rb"/BaseFont /\w+\+DejaVu", data)) == data.count(b"/BaseFont") == data.count(b"/FontFile2") > 0
    )


def test_every_number_of_hoppy_trails_comes_from_the_config():
    text = wording(
        TRAILS + "board: {size: 9x9, logs: [B2, E5]}\nspinner: [left, left+flower, any]\nsupply: {left: 31}\n"
        "rules: {starting_flowers: 7, home_bonus: 11, log_flowers: 4, leaps: {2: 0, 3: 5}}"
    )
    for expected in (
        "every player 7 flowers",
        "gains 11 flowers",
        "take 4 flowers",
        "2 spaces away for free or 3 spaces away for 5 flowers",
        "2 logs on B2 and E5",
        "left only. (2 chances in 3)",
        "31 × Left",
        "ends with 15 flowers, but Sprout has 16",
    ):
        assert expected in text
    assert "Straight" not in text


def test_every_number_of_frog_rush_comes_from_the_config():
    text = wording(RUSH + "die: [2, 5, leapfrog]\nrules: {points: {shore: 0, rock: 1, bench: 7}}")
    for expected in (
        "Hop (2 or 5)",
        "Shore: 0 points",
        "Rock: 1 point ",
        "Bench: 7 points",
        "7 + 1 + 1 + 0 = 9 points",
    ):
        assert expected in text


def test_the_published_scoring_example():
    assert "3 + 2 + 2 + 1 = 8 points" in words("frog-rush")


@pytest.mark.parametrize(
    ("game", "change", "added", "removed"),
    [
        (TRAILS, "rules: {leaps: {}}", "cannot move? Pass", "eap"),
        (TRAILS, "rules: {spin_first: false}", "only then spin", "may not leap instead"),
        (TRAILS, "rules: {home_bonus: 0}", "ends as soon as", "gains"),
        (TRAILS, "rules: {log_flowers: 0}", "only in the way", "turn the log over"),
        (TRAILS, "spinner: [straight, turn]", "No tile is laid there", "A flower too"),
        (TRAILS, "board: {holes: [E5]}", "has a gap", None),
        (TRAILS, "board: {logs: [E1]}", "beside your Start", "4 logs"),
        (TRAILS, "board: {logs: [E10]}", "beside your Home", None),
        (TRAILS, "players: [{flowers: 1}, {}]", "1 flower for Puddles and 3 flowers for Sprout", "every player"),
        (TRAILS, "house_rules: [Croak.]", "was not playtested. Croak.", None),
        (TRAILS, "rules: {rescue: true}", "Otherwise, pass. Rescue. Instead of", "Change your game"),
        (TRAILS, "rules: {leaps: {1: 0}}", "for free", "go back to the supply"),
        (TRAILS, "spinner: [any]", "1 chance in 1", "If the spinner also shows a flower"),
        (TRAILS, "kit: lean", "in front of you", "your own tray"),
        (TRAILS, "kit: {box: true}", "stay in the open box", "compartments"),
        (RUSH, "kit: lean", "leaves the board", "tray"),
        (RUSH, "die: [1, leapfrog]", "Hop (1)", "Change your game"),
        (RUSH, "rules: {hop_share: true}", "Special rules in this set", "Things to try"),
        (RUSH, "rules: {stork_escape: true}", "brings a frog back on F1", None),
        (RUSH, "rules: {straight_hops: true}", "in a straight line", "may change direction"),
        (RUSH, "rules: {finisher_wins_ties: false}", "Equal top scores share", "In a tie"),
        (RUSH, "die: [1, 2, 3]", "Never, in this set", "Leapfrog."),
        (RUSH, "die: [1, 2, 3, stork, leapfrog]", "On 6, roll again", "Roll the die"),
        (RUSH, "players: [{from: south, to: north}, {from: west, to: north}]", "A shared home", None),
    ],
)
def test_only_the_rules_that_apply_are_printed(game, change, added, removed):
    stock, changed = wording(game), wording(game + change)
    assert added in changed
    assert added not in stock
    if removed:
        assert removed in stock
        assert removed not in changed


def test_triple_trouble_is_explained():
    assert "All three families start on the same bank" in wording("triple-trouble")


@pytest.mark.parametrize(
    ("language", "printed_only"),
    [
        ("en", r"[Ss]pin|spun|arrow|notch|face down|turn the log|side up"),
        ("de", r"\bRad|[dD]rehe|Pfeil|Kerbe|verdeckt|Zeiger"),
        ("fr", r"roue|flèche|encoche|face cachée|retournez"),
        ("es", r"ruleta|flecha|muesca|boca abajo|la vuelta|aguja"),
    ],
)
def test_a_lego_sheet_never_names_a_printed_piece(language, printed_only):
    config = f"{TRAILS}language: {language}"
    assert re.search(printed_only, wording(config))
    assert re.findall(printed_only, wording(config, ("lego", "bag"))) == []


def test_the_stock_sheets_answer_what_a_parent_asks():
    trails, rush = words("hoppy-trails"), words("frog-rush")
    for expected in (
        "also shows a flower, take one",
        "kind of tile that you spun",
        "go back to the supply",
        "in your own tray",
    ):
        assert expected in trails
    assert re.search("Change your game .* Rescue", trails)
    assert re.search("Change your game .* Hop Share.* Stork Escape", rush)


@pytest.mark.parametrize(
    ("language", "look"), [("en", "look at it"), ("de", "sieh ihn"), ("fr", "regardez"), ("es", "mírala")]
)
def test_a_token_is_looked_at_before_it_goes_back(language, look):
    for game, chance in (
        (TRAILS, "bag"),
        (TRAILS + "rules: {spin_first: false}\n", "bag"),
        (RUSH, "bag"),
        (RUSH, "table"),
    ):
        assert look in wording(f"{game}language: {language}", ("lego", chance))


def test_each_kind_of_special_space_has_a_sentence_and_a_played_example():
    trails = wording(TRAILS + SPACES[TRAILS])
    for expected in (
        "2 × Eddy",
        "Eddy (B5 and I6). Your frog is carried to the other one.",
        "Eddy: Puddles lands on B5 and is carried to I6.",
        "Slide (E8). Give back 2 flowers, or as many as you can. Your frog is carried to E3. Miss your next turn.",
        "Slide: Puddles lands on E8, gives back 2 flowers, is carried to E3 and will miss a turn.",
        "Spring: Puddles lands on G5, takes 1 flower and goes again.",
    ):
        assert expected in trails
    rush = wording(RUSH + SPACES[RUSH])
    for expected in (
        "Hide (E7). The stork cannot take a frog that stands here.",
        "Hide: Red lands on E7 and is safe from the stork.",
        "Eddy: Red lands on D5, is carried to H7 and goes again.",
    ):
        assert expected in rush


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("theme", ["space", "garden"])
@pytest.mark.parametrize("game", [TRAILS, RUSH])
def test_another_themes_sheet_has_no_word_of_the_pond(game, theme, language):
    text = wording(f"{game}{SPACES[game]}\ntheme: {theme}\nlanguage: {language}")
    assert pond_words_in(re.sub(r"(Hoppy Trails|Frog Rush) (is|ist|est|es) .*", "", text), language) == []
    assert not re.search(r"[{}\[\]|~]", text)


def test_a_sheet_credits_the_icons_that_it_uses():
    assert "Font Awesome" not in words("hoppy-trails")
    assert "Font Awesome Free icons (fontawesome.com), licensed under CC BY 4.0" in words(TRAILS + "theme: {log: cube}")


@pytest.mark.parametrize("game", GAMES)
def test_a_translation_of_the_first_release_is_whole_and_nothing_is_added_to_it(game):
    path = str(Path(__file__).with_name("translation-1.0.yaml"))
    phrases = load_catalogue(path).phrases
    assert list(phrases) == list(topics("en")[SHEETS])
    sheet = rules_sheet(rulebook_of(layout(game)), path, "a4")
    text = " ".join(pdf.page_texts(sheet.data))
    assert sheet.warnings == []
    assert ("Posez-y la tuile indiquée" if game == GAMES[0] else "Celle-ci quitte le plateau") in text
    assert not re.search(r" the |Change|[{}\[\]]", text)


def test_a_long_note_flows_over_pages_whole():
    pages = pdf.page_texts(rules(CASES["long-note"]).data)
    text = re.sub(r"Warning: .*? · \d+ ?", "", " ".join(pages))
    assert layout(CASES["long-note"]).house_rules[0] in text
    assert len(pages) > 3


def test_the_longest_words_stay_on_the_page():
    wide = "W" * 40
    config = (
        f"{RUSH}title: {wide * 2}\nplayers: [{{name: {wide}}}, {{name: {wide.lower()}}}]\nhouse_rules: [{'Q' * 3000}]"
    )
    data = rules(config).data
    assert "".join(pdf.page_texts(data)).count("Q") == 3000
    assert min(blank_margin(page, 50) for page in pdf.page_images(data, 50)) > 11


def test_a_translation_too_tall_for_a_page_is_refused(tmp_path):
    path = tmp_path / "long.yaml"
    filler = "W" * 560
    lines = [
        f'trails.example.landed: "{filler} {{name}} {{cell}} {{flowers}} {{flowers}}"',
        f'flowers: "{filler} {{count}}"',
    ]
    path.write_text("\n".join(["language: en", *lines]))
    with pytest.raises(InputError, match="taller than a page"):
        rules_sheet(rulebook_of(layout("hoppy-trails")), str(path), "a4")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_any_layout_has_a_sheet(seed):
    game = any_layout(seed)
    sheet = rules_sheet(rulebook_of(game), LANGUAGES[seed % 4], "letter")
    assert sheet.warnings == []
    assert min(blank_margin(page, 40) for page in pdf.page_images(sheet.data, 40)) > 11
