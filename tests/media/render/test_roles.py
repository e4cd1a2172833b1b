"""Scenes, sheets and the terminal know forms: here is a table of roles that no game has."""

from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

from boardgen.config.maps import parse_map
from boardgen.core.board import Board, Cell, Direction, parse_cells
from boardgen.core.colours import Colour
from boardgen.core.rulebook import Beside, Chapter, Diagram, Entry, Panel, Rulebook, Sign, say
from boardgen.core.table import Clock, Form, Piece, Placement, Scene, Seat, Side, Special, Track, Zone
from boardgen.games import game_of
from boardgen.media import terminal
from boardgen.media.paper.writer import paper_files
from boardgen.media.render import pdf
from boardgen.media.render.scene import RIM, draw_scene
from boardgen.media.render.to_svg import svg
from tests.media.render.test_scene import pixels
from tests.support import layout

CELL = 60
RED, BLUE, GREEN, PURPLE, ORANGE = map(Colour.parse, ("Red", "Blue", "Green", "Purple", "Orange"))
A1, B1, C1, D1, D2, D3, C3, B3, A3, B2 = parse_cells("A1 B1 C1 D1 D2 D3 C3 B3 A3 B2")
WIZARD = Piece(Form.FIGURE, "wizard", RED, 0)
RUNE = Piece(Form.DISC, "rune", RED, 0, back=Piece(Form.DISC, "rune", BLUE, 1))
PORTAL = Special("Portal", (B1,), leads=((B1, B3),))
PIECES = {
    WIZARD: A1,
    RUNE: C1,
    Piece(Form.TOKEN, "crystal", PURPLE, pips=3): D2,
    Piece(Form.BLOCK, "menhir", ORANGE): B2,
    Piece(Form.TILE, "moss", GREEN): C3,
    Piece(Form.MARKER, "portal", PURPLE, special=PORTAL, leads_to=B3): B1,
}
DIAL = Piece(Form.SPINNER, "wheel", GREEN, sides=(Side("2", "number", pips=2), Side("zap", "word")))
GAME = layout("tic-tac-toe")
EMPTY = replace(
    game_of(GAME).table(GAME),
    board=Board(("~~~~", "~L~~", "~~~~")),
    seats=(Seat("Ann", RED, Direction.SOUTH), Seat("Bo", BLUE, Direction.NORTH)),
    stock=dict.fromkeys((*PIECES, DIAL), 1),
    placements=(),
)
TABLE = replace(
    EMPTY,
    placements=tuple(Placement(piece, cell) for piece, cell in PIECES.items()),
    tracks=(Track((A1, B1, C1, D1, D2, D3, C3, B3, A3), (0, 1)),),
    goals=(Zone(frozenset({A3}), (1,)),),
    clock=Clock("Moon", 13),
    most_points=17,
)


def share_of(colour, table, cell):
    """How much of a space has this colour."""
    image = pixels(draw_scene(Scene(table)).scaled(CELL))[::-1]
    left, bottom = (round((place + RIM) * CELL) for place in cell)
    space = image[bottom : bottom + CELL, left : left + CELL]
    return (np.abs(space - list(bytes.fromhex(colour.hex[1:]))).max(axis=2) < 12).mean()


@pytest.mark.parametrize("piece", PIECES, ids=lambda piece: piece.role)
def test_every_form_is_drawn_on_its_space_in_its_colour(piece):
    assert share_of(piece.colour, TABLE, PIECES[piece]) > 0.06
    assert share_of(piece.colour, EMPTY, PIECES[piece]) == 0


def test_a_disc_that_is_turned_over_shows_its_back():
    table = EMPTY.with_placements(Placement(RUNE, C1, flipped=True))
    assert share_of(BLUE, table, C1) > 0.2
    assert share_of(RED, table, C1) == 0
    assert "~2" in terminal.draw(Scene(table)).plain


def test_pieces_that_share_a_space_all_show_and_equal_ones_are_counted():
    crowd = [WIZARD, WIZARD, WIZARD, replace(WIZARD, colour=BLUE, seat=1), Piece(Form.TOKEN, "crystal", PURPLE)]
    table = EMPTY.with_placements(*(Placement(piece, C1) for piece in crowd))
    assert all(share_of(colour, table, C1) > 0.005 for colour in (RED, BLUE, PURPLE))
    assert "×3" in svg(draw_scene(Scene(table)))


def test_a_track_is_numbered_in_order_unless_players_count_it_differently():
    def numbers(table):
        texts = ElementTree.fromstring(svg(draw_scene(Scene(table), coordinates=False))).iterfind(".//{*}text")
        places = {text.text: text.get("transform").split("(")[1].split(")")[0].split() for text in texts}
        return {Cell(round(float(x)), round(float(y))): int(number) for number, (x, y) in places.items()}

    (track,) = TABLE.tracks
    assert numbers(replace(EMPTY, tracks=(track,))) == {cell: place for place, cell in enumerate(track.cells, 1)}
    assert numbers(replace(EMPTY, tracks=(Track(track.cells, (0,)), Track(track.cells[::-1], (1,))))) == {}


def test_a_ladder_crosses_the_spaces_between_its_ends():
    bare = replace(TABLE, placements=tuple(placed for placed in TABLE.placements if placed.piece.special))
    assert share_of(PURPLE, bare, B2) > 0.05


def test_the_terminal_has_a_key_to_everything_and_pastes_back_as_the_map():
    board = terminal.draw(Scene(TABLE)).plain
    assert board.splitlines()[1:] == [" 3  ~b ~← ~  ~←", " 2  ~  L  ~  ~*", " 1  ~1 ~+ ~1 ~↑"]
    assert parse_map(board) == TABLE.board
    assert terminal.key(TABLE).plain.splitlines() == [
        "~ space   L menhir",
        "1 Ann's wizard starts on A1",
        "1 Ann's rune starts on C1",
        "* crystal, worth 3, on D2",
        "→ The track runs A1:D1, D2, D3:A3",
        "b Bo's goal is A3",
        "+ Portal on B1: leads to B3",
        "2 Bo starts beside the board",
    ]


def test_the_sheets_are_written():
    key = tuple(Entry(piece, say("box.tiles", count=1, tile=piece.role)) for piece in TABLE.stock)
    diagram = Diagram(Scene(TABLE), key)
    chapter = Chapter(say("set-up.heading"), (Beside(diagram, ()),))
    card = ((Panel((DIAL,)),), (Panel(tuple(PIECES), (Sign.WIN,)),))
    rulebook = Rulebook(TABLE, say("end.heading"), diagram, (chapter,), "", turn_card=card)
    files, written = paper_files(GAME, TABLE, rulebook)
    assert written.warnings == []
    assert all(piece.role in pdf.page_texts(files["rules.pdf"])[0] for piece in TABLE.stock)
    cut_outs = " ".join(pdf.page_texts(files["board.pdf"])[2:])
    assert "Moon 0 1 2 3 4 5 6 7 8 9 10 11 12 " in cut_outs
    assert " 15 16 17 " in cut_outs
