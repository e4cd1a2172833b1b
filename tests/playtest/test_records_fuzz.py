"""Whatever a line holds, it is accepted or refused with a message that can be printed."""

import copy
import functools
import json

from hypothesis import given
from hypothesis import strategies as st

from boardgen.core.errors import BadValueError
from boardgen.engine.referee import Referee
from boardgen.playtest.match import Match
from boardgen.playtest.records import first_fault, parse_game
from tests.engine import layouts

CELLS = st.builds("{}{}".format, st.sampled_from("ABCDEFGZa"), st.integers(0, 8)) | st.text(max_size=3)
VERBS = st.sampled_from(["spin", "leap", "wait", "pass", "hop", "jump", "stork", "escape", "stop", ""])
MOVES = st.builds(lambda verb, cells: f"{verb} {'-'.join(cells)}", VERBS, st.lists(CELLS, max_size=5))
KEYS = st.sampled_from(["turns", "player", "chance", "moves", "scores", "winners", "ending"])
TEXTS = st.text(st.characters(), max_size=8)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.integers(0, 6) | st.floats() | TEXTS | MOVES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=6,
)


@functools.cache
def sample(number):
    match = Match((layouts.pond, layouts.banks)[number % 2](number))
    match.play_out("casual")
    return match.engine, match.record()


SAMPLES = st.integers(0, 11).map(sample)


def is_accepted(engine, line):
    try:
        game = parse_game(line.decode(errors="replace"))
    except BadValueError as error:
        fault = error.cause + error.fix
    else:
        fault = game and (first_fault(Referee(engine), game) or (0, ""))[1]
    assert len((fault or "").encode()) < 5000
    return not fault


@given(SAMPLES, st.data())
def test_records_with_bytes_changed(sample, data):
    engine, record = sample
    line = json.dumps(record).encode()
    assert is_accepted(engine, line)
    at = data.draw(st.integers(0, len(line)))
    is_accepted(engine, line[:at] + data.draw(st.binary(max_size=6)) + line[at + data.draw(st.integers(0, 6)) :])


@given(SAMPLES, st.data())
def test_records_with_a_value_changed(sample, data):
    engine, record = sample[0], copy.deepcopy(sample[1])
    holder = data.draw(st.sampled_from([record, *record["turns"][:8]]))
    key = data.draw(st.sampled_from(sorted(holder)))
    before, holder[key] = holder[key], data.draw(VALUES)
    accepted = is_accepted(engine, json.dumps(record).encode())
    if key in ("player", "scores", "winners", "ending"):
        assert accepted == (json.dumps(holder[key]) == json.dumps(before))


@given(SAMPLES, st.data())
def test_records_with_a_path_changed(sample, data):
    """The ends are kept, so that the compiled check of a path gets to see it."""
    engine, record = sample[0], copy.deepcopy(sample[1])
    moves = data.draw(st.sampled_from(record["turns"][:8]))["moves"]
    first, *rest = moves[0].split("-")
    between = data.draw(st.lists(st.sampled_from(sorted(map(str, engine.indices))), max_size=4))
    moves[0] = "-".join([first, *between * data.draw(st.sampled_from([1, 1, 1, 60])), *rest[-1:]])
    is_accepted(engine, json.dumps(record).encode())


@given(SAMPLES, st.binary(max_size=40) | VALUES.map(json.dumps).map(str.encode))
def test_records_of_anything(sample, line):
    is_accepted(sample[0], line)
