"""The game that a kit's picture shows."""

from collections import Counter

import pytest

import boardgen
from boardgen.games import game_of
from boardgen.kit.in_play import in_play
from tests.support import USAGE


@pytest.mark.parametrize("name", ["hoppy-trails", "frog-rush"])
def test_it_is_under_way_with_the_pieces_in_the_box_and_the_same_every_time(name):
    layout = boardgen.load(name)
    table = game_of(layout).table(layout, USAGE)
    position = in_play(layout, table)
    assert set(position.placements) - set(table.placements)
    assert Counter(placement.piece for placement in position.placements) <= Counter(table.stock)
    assert position.placements == in_play(layout, table).placements


def test_cards_are_drawn_on_the_way():
    layout = boardgen.loads("""
game: own
board: {size: 20x2, track: [A1:T1, T2:A2]}
pieces: {dino: {moves: [{track: roll}]}}
players: [{name: Mia}, {name: Tom}]
die: [1, 2]
spaces: [{name: Cave, cells: [B1:T1], draw: true}]
cards: [{text: Hurry!, forward: 1}, {text: Wait., turn: miss}]
""")
    assert max(placement.cell.column for placement in in_play(layout, game_of(layout).table(layout)).placements) > 5
