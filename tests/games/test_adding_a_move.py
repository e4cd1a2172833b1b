"""The manual's worked example of a new move, applied to a copy of the package."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SCRIPT = """
from boardgen.engine.referee import Referee
from boardgen.games import game_of
from boardgen.games.loading import loads

game = loads('''
game: own
board: {size: 4x1, blocks: [B1]}
pieces: {bee: {moves: [{fly: anywhere}]}}
players: [{pieces: {bee: [A1]}, goal: [D1]}, {pieces: {bee: [C1]}}]
''')
referee = Referee(game_of(game).engine(game))
print(*referee.choices(), game_of(game).prove(game))
"""


@pytest.mark.slow
def test_the_move_of_the_manual_is_listed(tmp_path):
    for folder in ("boardgen", "templates", "configs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    page = (ROOT / "docs" / "internals" / "engine.md").read_text(encoding="utf-8")
    for name, change in re.findall(r"(?m)^--- (\S+)\n((?:(?!---)[-+ ].*\n)+)", page):
        lines, path = change.splitlines(keepends=True), tmp_path / name
        old, new = ("".join(line[1:] for line in lines if line[0] != left_out) for left_out in "+-")
        text = path.read_text(encoding="utf-8")
        assert text.count(old) == 1, old
        path.write_text(text.replace(old, new), encoding="utf-8")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    played = subprocess.run(
        [sys.executable, "-c", SCRIPT], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert played.stdout == "move A1-D1 []\n", played.stderr
