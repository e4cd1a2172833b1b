"""Properties of the parsers that we wrote. `python -m benchmarks.fuzz` runs these for longer."""

from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from boardgen.config.maps import parse_map
from boardgen.core.board import MAX_SIDE, Board, Cell, parse_cells, rectangle
from boardgen.core.errors import BadValueError, ConfigError
from boardgen.core.table import Scene, Table
from boardgen.core.theme import Theme
from boardgen.games.loading import from_data, load, loads
from boardgen.media.terminal import draw

cells = st.builds(Cell, st.integers(0, MAX_SIDE - 1), st.integers(0, MAX_SIDE - 1))
boards = (
    st.integers(1, MAX_SIDE)
    .flatmap(lambda width: st.lists(st.text("~.LSRB", min_size=width, max_size=width), min_size=1, max_size=MAX_SIDE))
    .map(lambda lines: Board(tuple(lines)))
    .filter(lambda board: board.spaces)
)


@given(st.text() | st.text("~.LSRBA0123 |*\n\t…"))
def test_maps_give_a_board_or_a_message(text):
    with suppress(BadValueError):
        board = parse_map(text)
        assert board.spaces
        assert max(board.columns, board.rows) <= MAX_SIDE
        assert parse_map(str(board)) == board


@given(boards, st.sampled_from(["", " ", "  ", "\t"]), st.integers(0, 4), st.booleans())
def test_maps_read_the_same_however_spaced(board, gap, margin, lower):
    text = "\n".join(" " * margin + gap.join(line) for line in board.lines)
    assert parse_map(text.lower() if lower else text) == board


@given(boards)
def test_maps_read_back_from_show(board):
    assert parse_map(draw(Scene(Table("", board, (), {}, (), (), {}, Theme("", {}, (), (), {})))).plain) == board


@given(st.text() | st.text("AaZz0126 :,;\n-"))
def test_cells_are_on_a_board_or_refused(text):
    with suppress(BadValueError):
        found = parse_cells(text)
        assert all(0 <= axis < MAX_SIDE for cell in found for axis in cell)
        assert parse_cells(" ".join(map(str, found))) == found


@given(cells, cells, st.sampled_from([":", " : ", ": "]))
def test_cells_in_a_rectangle_ignore_which_corners_name_it(first, second, colon):
    found = parse_cells(f"{first}{colon}{second}".lower())
    assert len(set(found)) == (abs(first.column - second.column) + 1) * (abs(first.row - second.row) + 1)
    assert found == list(rectangle(Cell(second.column, first.row), Cell(first.column, second.row)))


_FRAGMENTS = [
    *"[]{}:,#|>&*!-?'\"“”\t\n\\%=.~0 ",
    "<<: ",
    "&a ",
    "*a",
    "null",
    "---\n",
    "1e9",
    "\\ud800",
    "Z26",
    "{}",
    "[]",
]
_TOML = (
    'game = "frog-rush"\ndie = [1, "stork"]\n[grid]\npitch = 30.5\n[[players]]\nname = "A"\n[[players]]\nto = "south"\n'
)
_SEEDS = [(load(name).source.text, "yaml") for name in ("hoppy-trails", "frog-rush", "triple-trouble")] + [
    (_TOML, "toml")
]


@given(
    st.sampled_from(_SEEDS),
    st.lists(
        st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(_FRAGMENTS) | st.text(max_size=3)), max_size=4
    ),
)
def test_configs_with_typing_slips_give_a_layout_or_faults(seed, slips):
    text, syntax = seed
    for where, removed, inserted in slips:
        at = int(where * len(text))
        text = text[:at] + inserted + text[at + removed :]
    try:
        layout = loads(text, syntax=syntax)
    except ConfigError as error:
        assert error.faults
    else:
        assert from_data(layout.to_data()) == layout
