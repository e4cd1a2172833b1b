"""A config, a translation and a record of games are all read from the same ordinary files."""

import pytest

import boardgen
from boardgen.theme.words.catalogue import load_catalogue

CONFIG = "game: hoppy-trails\ntitle: Één vijver\nrules:\n  home_bonus: 5\n"
TRANSLATION = 'language: nl\nbox.heading: Één doos\nflowers:\n  one: "{count} bloem"\n  other: "{count} bloemen"\n'
HABITS = {
    "plain": lambda text: text,
    "windows": lambda text: text.replace("\n", "\r\n"),
    "old-mac": lambda text: text.replace("\n", "\r"),
    "tabs": lambda text: text.replace("\n  ", "\n\t").replace("\n{", "\n\t{"),
    "non-breaking": lambda text: text.replace(" ", "\xa0"),
    "blank-lines": lambda text: f"\n{text}\n \n",
    "no-last-line-end": str.rstrip,
}


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    path = tmp_path_factory.mktemp("record") / "games.jsonl"
    boardgen.simulate("hoppy-trails", games=2, bots="random", record=path)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("habit", HABITS)
def test_all_three_read_as_the_clean_file(habit, encoding, record, tmp_path):
    def saved(text):
        (tmp_path / "file").write_bytes(HABITS[habit](text).encode(encoding))
        return tmp_path / "file"

    assert boardgen.load(saved(CONFIG)) == boardgen.loads(CONFIG)
    assert load_catalogue(str(saved(TRANSLATION))).phrases == {
        "box.heading": {"other": "Één doos"},
        "flowers": {"one": "{count} bloem", "other": "{count} bloemen"},
    }
    assert boardgen.replay("hoppy-trails", saved(record.read_text())) == boardgen.replay("hoppy-trails", record)
