"""All that the shared kernels know of a game. Each game has a module of kernels with these names.

The functions here are never called: `compiling.compile_game` puts a game's module in this one's place.
A state is over (`ending`), or waits for the spinner or die (`rolling`), or waits for `player` to move.
"""

from typing import Any

Record = Any


def legal(rules: Record, state: Record, whole: bool) -> int:
    """List the player's moves in `state.moves` and count them. There is always one, if only a pass.

    With `whole`, list them as a record writes them, even where the player may see the spinner before finishing one.
    """
    raise NotImplementedError


def play_any(rules: Record, state: Record, bits: int, side: int) -> None:
    """Make the whole move at `below(bits, count)` in the list that `legal` gives, as quickly as the game can.

    `side` is what the spinner or die will show this turn. A game may resolve it at once, or leave that to the caller.
    """
    raise NotImplementedError


def play(rules: Record, state: Record, move: int) -> None:
    """Make a legal move. A turn ends with `next_turn`; a move that ends on a special space calls `note_landing`."""
    raise NotImplementedError


def resolve(rules: Record, state: Record, side: int) -> None:
    """The spinner or die shows this side."""
    raise NotImplementedError


def trace(rules: Record, state: Record, move: int) -> int:
    """Put the cells that a move's text names in `state.path` and count them. `UNWRITTEN` if no record has it."""
    raise NotImplementedError


def follow(rules: Record, state: Record, move: int, cells: int) -> int:
    """A legal move as made along `state.path`, which has the same two ends; `NO_MOVE` if that way is not allowed."""
    raise NotImplementedError


def census(rules: Record, state: Record, peak_score: int, counts: Record) -> None:
    """After a game, fill in `counts.in_use` and add to `counts.turned`. `peak_score` is the top sum of scores."""
    raise NotImplementedError


def prepare(rules: Record, state: Record) -> None:
    """Work out the heuristic's tables, from the state at set-up."""
    raise NotImplementedError


def move_score(rules: Record, state: Record, move: int, greedy: bool) -> float:
    """How good a legal move looks at a glance, to the greedy bot or to the expert. A unit is about a turn's gain."""
    raise NotImplementedError


def move_group(move: int) -> int:
    """Equal for moves that are much alike, so that a search can spread its attention."""
    raise NotImplementedError


def rollout_move(rules: Record, state: Record, noise: int) -> int:
    """A good legal move, found at once, for simulated games. `NO_MOVE` leaves the choice to `move_score`."""
    raise NotImplementedError


def features(rules: Record, state: Record, seat: int, into: Record) -> None:
    """Only for games with a fitted evaluation: a seat's standing as a turn starts, in numbers of about 0 to 1."""


def identify(rules: Record, state: Record) -> None:
    """Only for games that can be solved: set `state.identity` so that equal ones mean the same game ahead."""
    raise NotImplementedError
