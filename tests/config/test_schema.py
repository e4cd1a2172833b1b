import json
import re
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import jsonschema
import pytest
from ruamel.yaml import YAML

import boardgen
from boardgen.games import GAMES
from boardgen.games.loading import bundled_names, json_schema
from tools.generate import generated

VALIDATOR = jsonschema.Draft202012Validator(json_schema())


def as_an_editor_reads(text):
    return json.loads(json.dumps(YAML(typ="safe").load(text)))


def test_generated_files_are_current():
    for path, content in generated().items():
        assert path.read_text(encoding="utf-8") == content, "run: python -m tools.generate"


@pytest.mark.parametrize("name", bundled_names())
def test_bundled_configs_satisfy_the_schema(name):
    VALIDATOR.validate(as_an_editor_reads(boardgen.load(name).source.text))


@pytest.mark.parametrize("wrong", ["die: [1]", "grid: {pitch: 70}", "spinner: [strait]", "players: [{strat: A1}]"])
def test_the_schema_refuses_what_boardgen_refuses(wrong):
    assert not VALIDATOR.is_valid(as_an_editor_reads(f"game: hoppy-trails\n{wrong}"))


@pytest.mark.parametrize("game", GAMES)
def test_a_new_config_is_the_stock_game_and_points_to_a_schema_that_accepts_it(game):
    text = boardgen.new(game)
    assert boardgen.loads(text) == boardgen.load(GAMES[game].stock)
    schema = Path(url2pathname(urlparse(re.search(r"\$schema=(.*)", text)[1]).path))
    jsonschema.validate(as_an_editor_reads(text), json.loads(schema.read_text(encoding="utf-8")))


@pytest.mark.parametrize("game", GAMES)
def test_the_defaults_that_a_new_config_shows_are_true(game):
    switched_on, count = re.subn(r"(?m)^( *)# (\w+: [^ #])", r"\1\2", boardgen.new(game))
    assert count > 20
    assert boardgen.loads(switched_on) == boardgen.load(GAMES[game].stock)
