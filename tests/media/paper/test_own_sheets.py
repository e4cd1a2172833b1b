"""The sheets of games of one's own, read back and judged here without the engine that made them."""

import random
import re
from contextlib import suppress
from itertools import pairwise

import numpy as np
import pypdfium2
import pytest

from boardgen.config.model import LANGUAGES
from boardgen.core.board import Cell
from boardgen.core.errors import InputError
from boardgen.core.rulebook import Beside, Example
from boardgen.core.table import Mark
from boardgen.games.loading import bundled_names, from_data
from boardgen.games.own.keys import TOWARDS
from boardgen.media.paper.board_pdf import board_pdf
from boardgen.media.paper.writer import paper_files
from boardgen.media.render import cards, pdf
from boardgen.media.render.pictures import Pictures
from boardgen.theme.words.names import settle
from boardgen.theme.words.phrases import Translator
from tests.media.paper.sheets import blank_margin, pond_words_in, rulebook_of, wording
from tests.support import layout

SHELF = [name for name in bundled_names() if layout(name).game == "own"]
DUEL = "game: own\nboard: {size: 7x7}\nplayers: [{pieces: {imp: [A1]}, reserve: {imp: 3}}, {pieces: {imp: [G7]}}]\n"
RACE = "game: own\nboard: {size: 6x2, track: [A1:F1, F2:A2]}\ndie: [1, 2, 3]\npieces: {car: {moves: [{track: roll}]}}\n"
EVERYTHING = """game: own
board: {size: 8x8, holes: [H8], blocks: [A8], track: [A1:H1, H2:A2]}
die: [0, 1, 2, 3, zap, clock]
pieces:
  imp:
    becomes: ogre
    moves:
      - {track: roll, onto: any, steals: 2, overshoot: bounce}
      - {step: any, towards: [sideways, back], onto: either, when: [zap]}
      - {jump: any, chain: true, when: [1]}
  ogre:
    moves: [{leap: [1, 2], towards: ahead}, {walk: roll, onto: rival}, {step: 2, over: true}, {place: drop}]
  statue: {moves: []}
players: [{reserve: {imp: 2}}, {reserve: {imp: 2}, pieces: {statue: [D5]}}, {reserve: {imp: 2}}]
tokens: {gem: {cells: [C1, D4], points: 3}, slime: {cells: [E1], points: -2}}
spaces:
  - {name: Gate, cells: [B4, G6], to: twin}
  - {name: Well, cells: [C1], draw: true, turn: again, clock: -1, safe: true}
cards: [{text: Whoosh, forward: 2, draw: true}, {text: Home, to: A1, turn: miss, points: -1, clock: 2}]
clock: {name: comet, ticks: 4}
end: {reach: all, line: 3, points: 9, tokens: gone, quiet: 30, bonus: 4, winner: points}
rules: {taken: reserve}
"""


def with_move(move, more=""):
    return f"{DUEL}pieces: {{imp: {{moves: [{move}]}}}}\n{more}"


def examples_of(config):
    blocks = [block for section in rulebook_of(layout(config)).sections for block in section.blocks]
    return [block.picture for block in blocks if isinstance(block, Beside) and isinstance(block.picture, Example)]


def cards_of(config):
    game = layout(config)
    rulebook = rulebook_of(game)
    return cards.cards_pdf(rulebook, Translator(game.language), game.paper, Pictures(rulebook.table))


def spread_of(pattern, data):
    """The width and height that some letters cover on the first page, in millimetres."""
    letters = pypdfium2.PdfDocument(data)[0].get_textpage()
    boxes = np.array([letters.get_charbox(found.start()) for found in re.finditer(pattern, letters.get_text_range())])
    return (boxes[:, 2:].max(axis=0) - boxes[:, :2].min(axis=0)) / pdf.mm


@pytest.mark.parametrize("name", SHELF)
def test_every_move_on_the_shelf_has_a_picture(name):
    assert len(examples_of(name)) == len(layout(name).moves)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("theme", ["pond", "space"])
def test_no_sheet_has_a_word_of_the_pond_or_an_unfilled_gap(language, theme):
    for game in (layout(EVERYTHING), *map(layout, SHELF)):
        look = layout(f"{RACE}theme: {theme}").theme
        text = wording(game.model_copy(update={"language": language, "theme": look, "credit": None}))
        assert pond_words_in(text, language) == []
        assert not re.search(r"[{}\[\]|~]|\*\*|None", text)
        assert (" your " in text) == (language == "en")


def test_every_number_and_noun_comes_from_the_config():
    text = wording(EVERYTHING)
    for expected in (
        "take 2 points from each",
        "it takes those backwards",
        "as far as you like in a straight line, sideways or straight back",
        "Only on zap",
        "2 spaces along a row or a column and then 1 space to one side",
        "it changes to ogre. Swap it",
        "statue: It never moves",
        "gem: pick it up and keep it. It is worth 3 points",
        "slime: pick it up, and lose 2 points",
        "Gate (B4↔G6)",
        "Move the clock back by 1",
        "goes back to its owner",
        "3 or more pieces",
        "You have 9 points. You gain 4 points.",
        "Then whoever has the most points wins",
        "for 30 turns",
        "the comet clock reaches 4",
        "Stop after 8 cards",
        "Pick it up first",
    ):
        assert expected in text


def test_a_clock_with_no_name_is_just_the_clock():
    assert "if the clock reaches 3" in wording(RACE.replace("3]", "3, clock]") + "clock: {ticks: 3}")


def test_a_face_with_no_move_is_explained():
    assert "On 0, you do not move" in wording("royal-game-of-ur")


def test_a_sheet_says_only_what_its_game_has():
    lacks = "die|spinner|roll|track|goal|card|clock|point|take|block|ahead|special|What if"
    assert re.findall(rf"(?i)\b(?:{lacks})s?\b", wording("tic-tac-toe").replace("take your pieces", "")) == []
    assert (
        re.findall(r"(?i)\b(?:card|clock|point|taken|line|pick up|Nobody can)s?\b", wording("snakes-and-ladders")) == []
    )


@pytest.mark.parametrize(
    ("change", "added", "removed"),
    [
        ("end: {reach: one, together: true}", "Every player has a piece in their goal. You all win!", "You win!"),
        ("end: {reach: all}", "It is home: it moves no more", "One of your pieces"),
        ("spaces: [{name: Oil, cells: [C1], forward: -2}]", "Go 2 spaces back", None),
        ("spaces: [{name: Oil, cells: [C1], to: E2}]", "If a piece stands there, yours stays", None),
        ("spaces: [{name: Oil, cells: [C1], points: 2}]", "Count every point with your marker", None),
        ("tokens: {cup: {cells: [B1]}}", "in your own tray", None),
        ("tokens: {cup: {cells: [B1]}}\nkit: lean", "in front of you", None),
        ("credit: By Gran.", "By Gran.", None),
    ],
)
def test_a_rule_is_printed_when_the_game_has_it(change, added, removed):
    plain, changed = wording(RACE), wording(RACE + change)
    assert added in changed
    assert added not in plain
    assert not removed or (removed in plain and removed not in changed)


@pytest.mark.parametrize("numbered", [False, True])
def test_twenty_ladders_and_snakes_take_two_lines(numbered):
    rows = ", ".join(f"A{row}:J{row}" if row % 2 else f"J{row}:A{row}" for row in range(1, 7))
    spaces = []
    for number, column in enumerate("ABCDEFGHIJ", 1):
        spaces.append(f"{{name: Ladder{f' {number}' * numbered}, cells: [{column}2], to: {column}4}}")
        spaces.append(f"{{name: Snake{f' {number}' * numbered}, cells: [{column}5], to: {column}3}}")
    text = wording(
        RACE.replace("6x2, track: [A1:F1, F2:A2]", f"10x6, track: [{rows}]") + f"spaces: [{', '.join(spaces)}]"
    )
    assert text.count("Your piece is carried") == 2
    assert f"Ladder ({', '.join(f'{column}2→{column}4' for column in 'ABCDEFGHIJ')})" in text
    assert "10 × Snake" in text


@pytest.mark.parametrize(
    ("move", "landings"),
    [
        ("{step: 1, towards: diagonally-ahead}", {(-1, 1), (1, 1)}),
        ("{step: 2, towards: [back, sideways]}", {(0, -2), (2, 0), (-2, 0)}),
        ("{leap: [1, 2]}", {(x, y) for x in (-2, -1, 1, 2) for y in (-2, -1, 1, 2) if abs(x) != abs(y)}),
        (
            "{walk: 2, towards: orthogonal}",
            {(x, y) for x in range(-2, 3) for y in range(-2, 3) if 0 < abs(x) + abs(y) < 3},
        ),
    ],
)
def test_a_picture_marks_every_space_that_the_move_can_reach(move, landings):
    (example,) = examples_of(with_move(move))
    origin, *stood_on = example.scene.arrows[0].path
    marked = {*stood_on, *(highlight.cell for highlight in example.scene.highlights)}
    assert {(cell.column - origin.column, cell.row - origin.row) for cell in marked} == landings


def test_a_chain_of_jumps_crosses_out_each_piece_that_it_takes():
    (example,) = examples_of(with_move("{jump: rival, takes: true, chain: true, must: true}"))
    path = example.scene.arrows[0].path
    jumped = {Cell((start.column + end.column) // 2, (start.row + end.row) // 2) for start, end in pairwise(path)}
    assert len(jumped) == 2
    assert {highlight.cell for highlight in example.scene.highlights if highlight.mark is Mark.BLOCKED} == jumped
    assert {placed.cell for placed in example.scene.table.placements if placed.piece.seat == 1} == jumped


def test_a_move_shows_all_its_landings_though_an_earlier_move_reaches_them_too():
    _, walk = examples_of(with_move("{step: 1}, {walk: 1, towards: orthogonal}"))
    origin, target = walk.scene.arrows[0].path
    landings = {target, *(highlight.cell for highlight in walk.scene.highlights)}
    assert landings == {origin.moved(*way) for way in ((0, 1), (1, 0), (0, -1), (-1, 0))}


def test_a_move_that_a_compulsory_one_always_forbids_has_no_picture():
    (example,) = examples_of(with_move("{step: 2}, {step: 1, must: true}"))
    origin, target = example.scene.arrows[0].path
    assert max(abs(target.column - origin.column), abs(target.row - origin.row)) == 1


def test_a_move_that_cannot_happen_has_its_sentence_and_no_picture():
    config = with_move("{step: 1}, {step: 9}")
    assert len(examples_of(config)) == 1
    assert "9 spaces in a straight line" in wording(config)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_each_card_has_its_back_behind_it(paper):
    data = cards_of(f"{RACE}paper: {paper}\ncards: [{{text: Zoom, count: 7}}, {{text: Halt, count: 4, turn: miss}}]")
    texts, dpi = pdf.page_texts(data), 50
    assert [(page.count("Zoom"), page.count("Halt")) for page in texts] == [(7, 2), (0, 0), (0, 2), (0, 0)]
    assert "Miss your next turn" in texts[2]
    pages = pdf.page_images(data, dpi)
    assert min(blank_margin(page, dpi) for page in pages) >= 6

    def frames(page):
        """Where the cards' green frames begin and end, across and down."""
        red, green, _ = np.asarray(page, dtype=int).transpose(2, 0, 1)
        rows, columns = np.nonzero(green - red > 25)
        return columns.min(), columns.max(), rows.min(), rows.max()

    for front, back in (pages[:2], pages[2:]):
        assert frames(back.transpose(0)) == pytest.approx(frames(front), abs=1)  # as seen through the paper


def test_a_cards_text_stays_text_and_the_longest_fits():
    texts = ["<b>Salt</b> & {{ 7*7 }} **{points}** [frog]", "W" * 200, "word " * 39 + "end"]
    data = cards_of(f"{RACE}cards: [{', '.join(f'{{text: {text!r}}}' for text in texts)}]")
    page = pdf.page_texts(data)[0]
    assert all(text.replace(" ", "") in page.replace(" ", "") for text in texts)
    width, height = spread_of("W(?!arning)", data)
    assert width < cards.WIDTH - 8
    assert height < cards.HEIGHT - 8


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_widest_text_fits_a_card_that_has_every_effect(language):
    card = f"{{text: {'‱' * 200}, points: -9, forward: -2, clock: -1, draw: true, turn: again}}"
    data = cards_of(f"{RACE}language: {language}\nclock: {{ticks: 3}}\ncards: [{card}]".replace("3]", "3, clock]"))
    assert pdf.page_texts(data)[0].count("‱") == 200
    width, height = spread_of("‱|★|−", data)
    assert width < cards.WIDTH - 8
    assert height < cards.HEIGHT - 8


def test_a_card_that_no_font_can_show_gets_one_warning_and_ladders_keep_their_name():
    ladders = "spaces: [{name: Up 🪜, cells: [B1], to: B2}, {name: Up 🪜, cells: [C1], to: C2}]"
    settled = settle(layout(f"{RACE}cards: [{{text: 回到起点}}]\n{ladders}"))
    (warning,) = settled.warnings
    assert "your cards have gaps" in warning
    assert [space.name for space in settled.layout.spaces] == ["Up", "Up"]


@pytest.mark.parametrize("name", [*bundled_names(), EVERYTHING], ids=lambda name: name[:20])
def test_a_turn_card_has_no_words_and_shows_moves_and_an_end(name):
    game = layout(name)
    rulebook = rulebook_of(game)
    *steps, ending = rulebook.turn_card
    assert any(steps)
    assert ending
    (page,) = pdf.page_texts(cards.turn_card_pdf(rulebook, Translator("en"), "letter", Pictures(rulebook.table)))
    footer = f"Warning: small parts. Choking hazard. Not for children under 3 years. {game.title}"
    assert footer in page
    assert re.findall(r"[^\W\d]{2,}", page.replace(footer, "")) == []


def test_the_paper_game_has_a_numbered_track_a_clock_and_a_score_track():
    game = layout(EVERYTHING)
    guide, *pages = pdf.page_texts(board_pdf(game, rulebook_of(game).set_up, Translator("en")))
    assert "cards.pdf" in guide
    board = " ".join(page for page in pages if "Board, sheet" in page).split()
    assert all(str(number) in board for number in range(1, 17))
    assert "comet 0 1 2 3 " in " ".join(pages)
    assert "Score track 0 1 2 3 4 5 6 7 8 9 " in " ".join(pages)


@pytest.mark.parametrize(
    ("release", "theirs", "ours"), [("1.0", "Mise en place", "Lancez le dé"), ("1.1", "Preparación", "Tira el dado")]
)
def test_a_stored_translation_opens_and_falls_back_for_the_new_phrases(request, release, theirs, ours):
    path = str(request.path.with_name(f"translation-{release}.yaml"))
    game = layout(RACE).model_copy(update={"language": path})
    rulebook = rulebook_of(game)
    files, written = paper_files(game, rulebook.table, rulebook)
    (text,) = pdf.page_texts(files["rules.pdf"])
    assert theirs in text
    assert ours in text
    assert written.warnings == []


def any_game(seed):
    luck = random.Random(seed)
    while True:
        columns, rows = luck.randint(1, 7), luck.randint(2, 7)
        cells = luck.sample([str(Cell(x, y)) for x in range(columns) for y in range(rows)], columns * rows) * 5
        shapes = [
            {"step": luck.choice([1, 3, "any", "roll"]), "onto": luck.choice(["empty", "rival", "either", "any"])},
            {"walk": luck.choice([1, 4, "roll"]), "towards": luck.sample(TOWARDS, 2), "flips": luck.random() < 0.2},
            {"leap": [luck.randint(0, 2), 2], "onto": luck.choice(["empty", "rival"])},
            {"jump": luck.choice(["any", "rival", "own"]), "chain": True, "must": luck.random() < 0.5},
            {"track": luck.choice([1, 9, "roll"]), "onto": luck.choice(["empty", "rival", "any"]), "when": [2]},
            {"place": luck.choice(["drop", "anywhere"]), "flips": luck.random() < 0.2},
        ]
        ends = {"reach": "all", "line": luck.choice([2, 26]), "points": 5, "tokens": "gone", "together": True}
        ends |= {"quiet": 9, "winner": luck.choice(["points", "pieces"])}
        config = {
            "game": "own",
            "language": LANGUAGES[seed % 4],
            "board": {"size": f"{columns}x{rows}", "blocks": cells[:1], "track": cells[1 : luck.randint(2, 9)]},
            luck.choice(["die", "spinner"]): [2, *luck.choices([0, 1, 12, "clock", "boo"], k=luck.choice([0, 5, 23]))],
            "pieces": {"a": {"moves": luck.sample(shapes, 3), "becomes": "b"}, "b": {"moves": luck.sample(shapes, 1)}},
            "players": [{"reserve": {"a": 2}} for _ in range(luck.randint(1, 4))],
            "tokens": {"t": {"cells": cells[2:3], "points": luck.choice([-1, 0, 1, 99])}},
            "spaces": [{"name": "S", "cells": cells[1:2], "to": cells[3], "draw": True}],
            "cards": [{"text": "C", "clock": luck.choice([-1, 0, 40]), "count": luck.choice([1, 10])}],
            "clock": {"ticks": luck.choice([1, 40])},
            "end": dict(luck.sample(sorted(ends.items()), luck.randint(0, 4))),
        }
        with suppress(InputError):
            return from_data(config)


@pytest.mark.parametrize("seed", range(8))
def test_any_game_has_sheets_that_stay_on_the_page(seed):
    game = any_game(seed)
    rulebook = rulebook_of(game)
    files, written = paper_files(game, rulebook.table, rulebook)
    assert written.warnings == []
    for name in ("rules.pdf", "turn-card.pdf", "cards.pdf", "board.pdf"):
        assert not re.search(r"[{}]|None", " ".join(pdf.page_texts(files[name])))
        assert min(blank_margin(page, 30) for page in pdf.page_images(files[name], 30)) > 5.5, name
