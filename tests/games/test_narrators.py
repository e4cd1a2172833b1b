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
OWN_GAMES = [
    *(
        api.load(name).source.text
        for name in ("dino-dash", "orchard-rescue", "treasure-hunt", "tic-tac-toe", "clobber")
    ),
    """\
game: own
board: {size: 4x4}
pieces: {disc: {moves: [{place: anywhere, flips: true}]}}
players:
  - {pieces: {disc: [B2, C3]}, reserve: {disc: 12}}
  - {pieces: {disc: [B3, C2]}, reserve: {disc: 12}}
end: {winner: pieces}
""",
    """\
game: own
board: {size: 4x4}
pieces:
  man: {moves: [{step: 1, towards: ahead}, {jump: rival, takes: true, chain: true}], becomes: king}
  king: {moves: [{step: 1, onto: either}]}
players: [{pieces: {man: [A1:B1]}, goal: [A4:D4]}, {pieces: {man: [C4:D4]}, goal: [A1:D1]}]
end: {quiet: 12}
""",
    """\
game: own
board: {size: 4x2, track: [A1:D1, D2:A2]}
pieces: {car: {moves: [{track: roll}]}}
spinner: [0, 1, 2, 3]
tokens: {gem: {cells: [B1, D2], points: 2}, thorn: {cells: [C1, C2], points: -3}}
spaces: [{name: Wind, cells: [A1], forward: 1}, {name: Well, cells: [D1], to: B1}]
end: {reach: one, points: 4}
""",
    """\
game: own
board: {size: 4x1, track: [A1:D1]}
pieces: {car: {moves: [{track: roll, onto: any}]}}
die: [1, 2]
tokens: {gem: {cells: [A1:C1]}}
end: {reach: one, points: 3, together: true}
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
                is_card, label = match.needs_card, match.roll()
                said += [] if is_card else [narrator.shown(sides[label])]
            else:
                choice = match.suggest("casual" if seed % 2 else "random")
                offered = {each.verb: each for each in match.choices()}.values()
                said += [narrator.prompt(match), *(narrator.offer(match, each, "A1") for each in offered)]
                match.play(choice)
        story = list(narrator.story(match.turns[-1], before, match.position))
        turns.append((match.turns[-1].player, story, scores, match.scores))
        said += [*story, narrator.standing(match, 0)]
    ending = [narrator.headline(match.outcome), *narrator.reasons(match, match.outcome)]
    return match, turns, ending, said + ending


@pytest.fixture(scope="module")
def games():
    return [narrated(text, seed) for text in CONFIGS for seed in SEEDS]


@pytest.fixture(scope="module")
def own_games():
    return [narrated(text, seed) for text in OWN_GAMES for seed in SEEDS]


def test_every_gain_and_loss_is_told(games, own_games):
    signs = {"play.gain": 1, "play.loss": -1}
    for _, turns, _, _ in games + own_games:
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


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_game_of_ones_own_is_told_in_whole_sentences_with_no_word_of_the_pond(own_games, language):
    translator = Translator(language)
    pond = [translator.nearest.nouns[role].lower() for role in ("frog", "frogs", "flower", "pond", "stork")]
    for words in map(translator.plain, {repr(line): line for *_, said in own_games for line in said}.values()):
        assert not re.search(r"[{}\[\]*]", words) and not any(noun in words.lower() for noun in pond)


def test_a_game_of_ones_own_names_its_winners_and_tells_each_piece_that_is_lost(own_games):
    for match, turns, (headline, *_), _ in own_games:
        game, winners, words = match.layout, match.outcome.winners, Translator("en").plain(headline)
        if game.end.together or not winners:
            assert words == ("You all win!" if winners else "Nobody wins this time")
        else:
            assert tuple(seat for seat, player in enumerate(game.players) if player.name in words) == winners
        taken = [
            line.values["cells"].items for _, story, *_ in turns for line in story if line.key == "play.own.did.take"
        ]
        position, opening = match.position, match.engine.opening()
        counts = [
            len(moment.pieces) + sum(sum(held.values()) for held in moment.reserves) for moment in (opening, position)
        ]
        assert sum(map(len, taken)) == counts[0] - counts[1]


def test_these_games_meet_the_special_spaces_and_the_rescue(games, own_games):
    met = {line.key for *_, said in games + own_games for line in said if isinstance(line, Phrase)}
    rare = {key for key in load_catalogue("en").phrases if re.match(r"play\.(effect|\w+\.(did|end))\.", key)}
    assert rare - met <= {"play.rush.did.pass"}
