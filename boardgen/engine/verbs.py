"""All that the shared kernels know of a game. Each game has kernels with these names.

A call of one is compiled as a call of the game's own. Those that raise no error are defaults, which it may leave out.
A state is over (`ending`), or waits for the spinner, the die or a card (`rolling`), or waits for `player` to move.
"""

from boardgen.engine.primitives import below, ix
from boardgen.engine.state import NO_MOVE, Record
from boardgen.runtime.compiling import verb


@verb
def legal(rules: Record, state: Record, whole: bool) -> int:
    """List the player's moves in `state.moves` and count them. There is always one, if only a pass.

    With `whole`, list them as a record writes them, even where the player may see the spinner before finishing one.
    """
    raise NotImplementedError


@verb
def play(rules: Record, state: Record, move: int) -> None:
    """Make a legal move. A turn ends with `next_turn`; a move that ends on a special space calls `note_landing`."""
    raise NotImplementedError


@verb
def resolve(rules: Record, state: Record, side: int) -> None:
    """The spinner or die shows this side, or this card is drawn."""
    raise NotImplementedError


@verb
def trace(rules: Record, state: Record, move: int) -> int:
    """Put the cells that a move's text names in `state.path` and count them. `UNWRITTEN` if no record has it."""
    raise NotImplementedError


@verb
def move_score(rules: Record, state: Record, move: int, greedy: bool) -> float:
    """How good a legal move looks at a glance, to the greedy bot or to the expert. A unit is about a turn's gain."""
    raise NotImplementedError


@verb
def play_any(rules: Record, state: Record, bits: int, side: int) -> None:
    """Make this move of the list as quickly as the game can. It may also resolve `side`, which this turn will show."""
    play(rules, state, state.moves[ix(below(bits, legal(rules, state, True)))])


@verb
def follow(rules: Record, state: Record, move: int, cells: int) -> int:
    """A legal move as made along `state.path`, which has the same two ends; `NO_MOVE` if that way is not allowed."""
    return move if cells == trace(rules, state, move) else NO_MOVE


@verb
def count_used(rules: Record, state: Record, peak_score: int, counts: Record) -> None:
    """After a game, fill in `counts.in_use`, and add to `turned` and `used`. `peak_score` is the top sum of scores."""


@verb
def prepare(rules: Record, state: Record) -> None:
    """Work out the heuristic's tables, from the state at set-up."""


@verb
def survey(rules: Record, state: Record) -> None:
    """Work out what the scores of all the moves in this state have in common."""


@verb
def move_group(rules: Record, state: Record, move: int) -> int:
    """Equal for moves that are much alike, so that a search can spread its attention."""
    return move


@verb
def play_well(rules: Record, state: Record, noise: int, side: int) -> int:
    """For simulated games: make a good move, found at once. It may go on to resolve `side`, which this turn will show.

    It says how many moves it made. With none, the choice is left to `move_score`.
    """
    return 0


@verb
def evaluate(rules: Record, state: Record, tree: Record) -> None:
    """For a search that stops short: put each seat's chance of winning in `tree.shares`, as a turn starts."""


@verb
def identify(rules: Record, state: Record) -> None:
    """For games that can be solved: set `state.identity` so that equal ones mean the same game ahead."""
