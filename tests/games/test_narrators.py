"""What Play says of seeded games, held against what the engine did."""

import re

import pytest

from boardgen import api
from boardgen.config.model import LANGUAGES
from boardgen.core.rulebook import Phrase
from boardgen.games import game_of
from boardgen.playtest.match import Match
from boardgen.theme.words.catalogue import load_catalogue
from boardgen.theme.words.phrases import Translator

POND = "game: hoppy-trails\nboard: {size: 5x5, logs: [C3]}\n"
CONFIGS = [
    POND,
    POND + "rules: {spin_first: false, leaps: {1: 0, 2: 3}, log_flowers: 2}\nspinner: [straight, turn]\n",
    POND
    + """\
rules: {rescue: true}
spaces:
  - {name: Whirlpool, cells: [A2, E4], to: twin, flowers: -1}
  - {name: Mud, cells: [B4, D2], turn: miss}
  - {name: Spring, cells: [A4, E2], turn: again, flowers: 2}
""",
    "game: frog-rush\n",
    "game: frog-rush\ndie: [1, stork, stork, stork]\n",
    """\
game: frog-rush
rules: {hop_share: true, stork_escape: true}
spaces: [{name: Reeds, cells: [E5, G7], safe: true}, {name: Slide, cells: [F5], to: F7}]
""",
]
SEEDS = range(12)


def narrated(text, seed):
    """Each turn's story with the scores on either side of it, and then everything that was said."""
    layout = api.loads(text)
    narrator, match = game_of(layout).narrator(layout), Match(layout, seed=seed)
    sides = {side.label: side for piece in narrator.table.stock for side in piece.sides}
    said, turns = list(narrator.how_to_win()), []
    while not match.over:
        turn, before, scores = match.turn, match.position, match.scores
        while match.turn == turn:
            if match.needs_chance:
                said.append(narrator.shown(sides[match.roll()]))
            else:
                choice = match.suggest("casual" if seed % 2 else "random")
                offered = {each.verb: each for each in match.choices()}.values()
                said += [narrator.prompt(match), *(narrator.offer(match, each, "A1") for each in offered)]
                match.play(choice)
        story = list(narrator.story(match.turns[-1], before, match.position))
        turns.append((match.turns[-1].player, story, scores, match.scores))
        said += story
    ending = [narrator.headline(match.outcome), *narrator.reasons(match, match.outcome)]
    return match, turns, ending, said + ending


@pytest.fixture(scope="module")
def games():
    return [narrated(text, seed) for text in CONFIGS for seed in SEEDS]


def test_every_gain_and_loss_is_told(games):
    signs = {"play.gain": 1, "play.loss": -1}
    for _, turns, _, _ in games:
        for player, story, before, after in turns:
            told = sum(signs[line.key] * line.values["amount"].values["count"] for line in story if line.key in signs)
            assert told == after[player] - before[player]


def test_the_ending_names_the_winners_and_their_score(games):
    for match, _, ending, _ in games:
        headline, *reasons = map(Translator("en").plain, ending)
        names = [player.name for player in match.layout.players]
        assert tuple(seat for seat, name in enumerate(names) if name in headline) == match.outcome.winners
        assert re.search(rf"\b{max(match.scores)} (flower|point)", reasons[1])
        assert (len(reasons) == 3) == (match.scores.count(max(match.scores)) > len(match.outcome.winners))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_sentence_is_whole(games, language):
    translator = Translator(language)
    kinds = {getattr(line, "key", None): line for *_, said in games for line in said}
    for words in map(translator.plain, kinds.values()):
        assert words and not re.search(r"[{}\[\]*]", words)


def test_these_games_meet_the_special_spaces_and_the_rescue(games):
    met = {line.key for *_, said in games for line in said if isinstance(line, Phrase)}
    rare = {key for key in load_catalogue("en").phrases if re.match(r"play\.(effect|\w+\.(did|end))\.", key)}
    assert rare - met <= {"play.rush.did.pass"}
