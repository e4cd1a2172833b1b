"""The rules of a game of one's own: only what its config has, in its maker's nouns."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from boardgen.core.board import Board, Cell, rectangle
from boardgen.core.rulebook import (
    Block,
    Bullets,
    CardFace,
    Chapter,
    Entry,
    Example,
    Gallery,
    Legend,
    Listing,
    Panel,
    Phrase,
    Picture,
    Rulebook,
    Sign,
    Value,
    Words,
    list_cells,
    name_of,
    say,
    sentences,
    special_designs,
)
from boardgen.core.table import Form, Highlight, Mark, Piece, Placement, Scene, Special, Table
from boardgen.engine.state import MAX_DRAWS
from boardgen.games import sections
from boardgen.games.own import keys
from boardgen.games.own.config import OwnGame
from boardgen.games.own.examples import Stage, kind_of, owner_of
from boardgen.games.own.keys import captures, is_allowed
from boardgen.games.own.table import piece_for, side_of, token_piece
from boardgen.games.sections import amounts_of, beside, bulleted, chapter, only, points, signed, signs_of

_SAME_FOR_ALL = {"any", "orthogonal", "diagonal"}
_REVERSIBLE = {*_SAME_FOR_ALL, "sideways"}
_MOST_FACES = 3  # beside a move on the turn card

Moves = dict[str, list[tuple[keys.Move, Example | None]]]
"""Each kind's moves, with their pictures."""


def rulebook(game: OwnGame, table: Table) -> Rulebook:
    moves, cards = {}, []
    for name, kind in game.pieces.items():
        moves[name] = [(move, Stage(game, table, name, move).example()) for move in kind.moves]
    for card in table.cards:
        signs = chain(*signs_of(card.effects, _point(table), card.leads_to).values())
        cards.append(CardFace(card, tuple(signs), sentences(*effects_of(card.effects, card.leads_to))))
    deck = [say("own.card", number=face.card.count, text=face.card.text, effects=face.effects) for face in cards]
    diagram = sections.diagram(table, _key(game, table))
    chapters = (
        chapter("box.heading", Gallery(tuple(_contents(game, table)))),
        sections.set_up(diagram, *_set_up(game, table)),
        chapter("turn.heading", *_turn(game, moves)),
        _landing(game, table),
        bulleted("own.cards.heading", deck),
        _ending(game),
        *sections.closing(game, _rulings(game, table)),
    )
    steps, wordings = _turn_card(game, table, moves), sections.wordings(game, table)
    return Rulebook(table, aim(game), diagram, chapters, game.credit or "", wordings, steps, tuple(cards))


def aim(game: OwnGame) -> Listing:
    """How to win, in a sentence or two."""
    end = game.end
    aims = (
        *only(end.reach, say(f"own.aim.reach-{end.reach}")),
        *only(end.line, say("own.aim.line", length=end.line or 0)),
        *only(end.points, say("own.aim.points", points=points(end.points or 0))),
        *only(end.tokens, say("own.aim.tokens")),
        *only(end.stuck == "loses", say("own.aim.stuck")),
    )
    by_score = not end.together and (end.winner == "points" or bool(end.tokens))
    if (end.winner == "pieces" and not end.tokens) or not aims:
        aims = (say("own.aim.last" if end.winner == "finisher" else f"own.aim.most-{end.winner}"),)
        by_score = False
    return sentences(
        say("own.aim.together" if end.together else "own.goal", aims=Listing(aims, "or")),
        *only(by_score, say("own.aim.score")),
        *only(game.clock, say("own.aim.clock", clock=_clock(game))),
    )


def _clock(game: OwnGame) -> Phrase:
    """`volcano clock`, but never `alarm clock clock`."""
    name = game.clock.name if game.clock else keys.CLOCK
    return say("own.clock" if keys.CLOCK in name.lower() else "own.clock.named", name=name)


def effects_of(special: Special, to: Cell | None = None) -> tuple[Phrase, ...]:
    return tuple(say(f"own.effect.{effect}", **amounts_of(special, to)) for effect in signs_of(special, to=to))


def _contents(game: OwnGame, table: Table) -> Iterator[Entry]:
    for piece in table.pieces(Form.FIGURE, Form.DISC, Form.TOKEN):
        count, kind, backs = table.stock[piece], piece.role.partition(":")[2], tuple(filter(None, [piece.back]))
        if piece.seat is None or (piece.back and piece.back.seat != piece.seat):
            yield Entry(piece, say("box.tiles", count=count, tile=kind), backs)
        else:
            yield Entry(piece, say("own.box.pieces", name=name_of(table, piece.seat), count=count, kind=kind), backs)
    for marker, special in special_designs(table).items():
        yield Entry(marker, say("box.tiles", count=len(special.cells), tile=special.name))
    yield from (Entry(block, say("own.box.blocks", count=table.stock[block])) for block in table.pieces(Form.BLOCK))
    for piece in table.pieces(Form.DIE, Form.SPINNER):
        yield Entry(piece, say(f"box.{piece.form}", count=table.stock[piece]))
    if game.cards:
        yield Entry(Sign.DRAW, say("own.box.cards", count=sum(card.count for card in game.cards)))
    if game.clock:
        yield Entry(Sign.CLOCK, say("own.box.clock", clock=_clock(game)))
    if table.most_points:
        yield Entry(Sign.POINT, say("own.box.score"))


def _key(game: OwnGame, table: Table) -> Iterator[Entry]:
    def names(seats: tuple[int, ...]) -> Listing:
        return Listing(tuple(name_of(table, seat) for seat in seats))

    # Where the reserves are more than the board can hold, the box has fewer, and players share them.
    wanted = sum(map(game.total_of, range(len(game.players))))
    one_heap = sum(table.stock[piece] for piece in table.pieces(Form.FIGURE, Form.DISC)) < wanted
    for seat, player in enumerate(game.players):
        name = name_of(table, seat)
        for kind in game.pieces:
            if cells := player.pieces.get(kind):
                placed = say("own.key.placed", name=name, kind=kind, cells=list_cells(cells))
                yield Entry(_face(game, kind, seat), placed)
            if (waiting := game.reserve_of(seat).get(kind)) and not one_heap:
                yield Entry(_face(game, kind, seat), say("own.key.reserve", name=name, kind=kind, number=waiting))
    for track in table.tracks:
        key = "own.key.track" if len(track.seats) == len(table.seats) else "own.key.own-track"
        yield Entry(Sign.FINISH, say(key, names=names(track.seats), first=track.cells[0], last=track.cells[-1]))
    for goal in table.goals:
        yield Entry(goal, say("own.key.zone", names=names(goal.seats), cells=list_cells(goal.cells)))
    for noun, token in game.tokens.items():
        yield Entry(token_piece(game, noun), say("spaces.key", name=noun, cells=list_cells(token.cells)))
    yield from (Entry(block, say("own.key.block")) for block in table.pieces(Form.BLOCK))


def _set_up(game: OwnGame, table: Table) -> tuple[Phrase, ...]:
    two_sided = any(piece.back and piece.back.seat != piece.seat for piece in table.stock)
    ways = [say(f"own.way.{game.facing_of(seat).name.lower()}") for seat in range(len(game.players))]
    facings = [say("own.set-up.facing", name=name_of(table, seat), way=way) for seat, way in enumerate(ways)]
    spares = [name for name, token in game.tokens.items() if table.stock[token_piece(game, name)] > len(token.cells)]
    return (
        *only(len(game.players) > 1, say("own.set-up.two-sided" if two_sided else "own.set-up.pieces")),
        say("set-up.board"),
        *only(any(set(move.towards) - _SAME_FOR_ALL for move in game.moves), *facings),
        *(say("own.set-up.spares", name=name) for name in spares),
        *only(game.cards, say("own.set-up.cards")),
        *only(game.clock, say("own.set-up.clock", clock=_clock(game))),
        *only(table.most_points, say("own.set-up.score")),
    )


def _turn(game: OwnGame, moves: Moves) -> Iterator[Block]:
    passing = only(game.end.stuck != "loses" and not all(map(_is_never_blocked, game.moves)), say("own.turn.pass"))
    yield sentences(*only(game.faces, say("own.turn.roll")), say("own.turn.move"), *passing)
    faces = []
    if keys.CLOCK in game.faces:
        faces.append(Entry(side_of(keys.CLOCK), say("own.turn.clock", clock=_clock(game))))
    used = {keys.CLOCK, *(face for move in game.moves for face in game.faces if is_allowed(move, face))}
    if idle := tuple(face for face in dict.fromkeys(game.faces) if face not in used):
        faces.append(Entry(side_of(idle[0]), say("own.turn.idle", faces=Listing(idle, "or"))))
    yield Legend(tuple(faces))
    for name in game.pieces:
        heading = [Legend((_kind(game, name),))] * (len(game.pieces) > 1)
        for move, example in moves[name]:
            lead, *details = _move(game, move)
            yield from beside(example, *heading, lead, Bullets(tuple(details)))
            heading = []
        yield from heading
    if any(map(captures, game.moves)):
        yield say(f"own.taken.{game.rules.taken}")


def _kind(game: OwnGame, name: str) -> Entry:
    kind, seat = game.pieces[name], owner_of(game, name)
    about = [say("own.kind", kind=name), *only(not kind.moves, say("own.kind.still"))]
    if kind.becomes:
        is_back = piece_for(game, name, seat)[0].back == _face(game, kind.becomes, seat)
        about.append(say("own.kind.becomes", kind=kind.becomes))
        about.append(say("own.kind.turn-over" if is_back else "own.kind.swap"))
    return Entry(_face(game, name, seat), sentences(*about))


def _move(game: OwnGame, move: keys.Move) -> Iterator[Phrase]:
    directions = Listing(tuple(say(f"own.towards.{way}") for way in move.towards), "or")
    reach = move.step or move.walk or move.track or 0
    distance = say("spaces", count=reach) if isinstance(reach, int) else say(f"own.distance.{reach}")
    if move.place:
        yield say(f"own.move.{move.place}")
    elif move.track:
        yield say("own.move.track", distance=distance)
        reserves = [count for seat in range(len(game.players)) for count in game.reserve_of(seat).values()]
        yield from only(game.rules.taken == "reserve" or any(reserves), say("own.move.enter"))
        yield from only(reach != 1, say(f"own.move.{move.overshoot}"))
    elif move.jump:
        yield say("own.move.jump", directions=directions, whom=say(f"own.whom.{move.jump}"))
        yield from only(move.takes, say("own.move.takes-it" if move.jump == "rival" else "own.move.takes"))
        yield from only(move.chain, say("own.move.chain-must" if move.must else "own.move.chain"))
        yield from only(move.chain and not move.takes, say("own.move.no-return"))
    elif move.leap:
        across, along = (say("spaces", count=far) for far in sorted(move.leap))
        yield say("own.move.leap" if all(move.leap) else "own.move.leap-straight", along=along, across=across)
        yield from only(keys.ANY not in move.towards, say("own.move.only", directions=directions))
    elif reach == 1:
        yield say("own.move.step-one", directions=directions)
    else:
        yield say(f"own.move.{move.verb}", distance=distance, directions=directions)
        yield say("own.move.over" if move.over else "own.move.through")
    yield from only(not (move.place or move.jump), say(f"own.onto.{move.onto}"))
    yield from only(move.steals, say("own.move.steals", points=points(move.steals)))
    if move.flips:
        yield say("own.move.flips")
        yield say("own.move.turn-over" if len(game.players) == 2 else "own.move.swap")
    yield from only(move.when, say("own.move.when", faces=Listing(move.when, "or")))
    yield from only(move.must, say("own.move.must"))


def _landing(game: OwnGame, table: Table) -> Chapter:
    entries = []
    for name, token in game.tokens.items():
        key = "own.token.plain" if not _is_scored(game) else "own.token" if token.points >= 0 else "own.token.costly"
        entries.append(Entry(token_piece(game, name), say(key, name=name, points=points(abs(token.points)))))
    for marker, special in special_designs(table).items():
        where = list_cells(special.cells)
        if len({end for _, end in special.leads}) > 1:
            sign = "↔" if special.twin else "→"
            leads = [f"{start}{sign}{end}" for start, end in special.leads if not special.twin or start < end]
            where = Listing(tuple(leads), ", ")
        effects = sentences(*effects_of(special))
        entries.append(Entry(marker, say("spaces.kind", name=special.name, cells=where, effects=effects)))
    in_tokens = game.tokens and not table.most_points and any(effects.points for effects in (*game.spaces, *game.cards))
    keeping = (
        *only(game.tokens, say("own.token.keep")),
        *only(table.most_points, say("own.score.track", most=table.most_points)),
        *only(in_tokens, say("own.score.tokens", name=next(iter(game.tokens), ""))),
    )
    intro, legend = only(entries, say("own.landing.intro")), Legend(tuple(entries), min(len(entries), 2))
    return chapter("own.landing.heading", *intro, legend, sentences(*keeping), when=entries or keeping)


def _ending(game: OwnGame) -> Chapter:
    """Each way to end, in the order that they are tested, with who wins then."""
    end, counted = game.end, game.end.winner != "finisher" and not game.end.together
    finished: Value = say("own.result.win")
    unfinished: Value = say("own.result.draw")
    gathered: Value = "" if end.winner == "points" else say("own.result.points")
    if end.together:
        finished, unfinished = say("own.result.all-win"), say("own.result.all-lose")
        gathered = finished
    elif counted:  # however it ends, so that is said once
        finished = say("own.result.bonus", points=points(end.bonus)) if end.bonus and end.winner == "points" else ""
        unfinished = ""
    enough = say("own.end.together-points" if end.together else "own.end.points", points=points(end.points or 0))
    can_jam = end.stuck != "loses" and not all(_is_always_possible(game, move) for move in game.moves)
    ways = (
        (end.reach, say(f"own.end.{'together' if end.together else 'reach'}-{end.reach}"), finished),
        (end.line, say("own.end.line", length=end.line or 0), finished),
        (end.points, enough, finished),
        (end.tokens, say("own.end.tokens", names=Listing(tuple(game.tokens))), gathered),
        (end.stuck == "loses", say("own.end.stuck"), finished),
        (end.quiet, say("own.end.quiet", turns=end.quiet or 0), unfinished),
        (_can_lose_all(game), say("own.end.last"), finished),
        (can_jam, say("own.end.jammed"), unfinished),
    )
    bullets = Bullets(tuple(sentences(way, result) for applies, way, result in ways if applies))
    ties = only(counted or (end.tokens and not end.together), say("own.result.ties"))
    winner = sentences(*only(counted, say(f"own.result.{end.winner}")), *ties)
    timed = [say("own.end.clock", clock=_clock(game), ticks=game.clock.ticks)] if game.clock else []
    return chapter("end.heading", say("own.end.intro"), bullets, winner, *timed)


def _is_never_blocked(move: keys.Move) -> bool:
    return bool(move.place or (move.track and move.onto == keys.ANY and move.overshoot != "exact")) and not move.flips


def _is_always_possible(game: OwnGame, move: keys.Move) -> bool:
    """A race that anyone can finish, or a move that can be undone."""
    if move.track:
        can_finish = move.overshoot != "exact" or 1 in game.faces
        return bool(game.end.reach) and move.onto in ("any", "either") and can_finish
    is_for_good = move.place or move.flips or move.takes or move.onto == "rival"
    return not is_for_good and _REVERSIBLE.issuperset(move.towards)


def _rulings(game: OwnGame, table: Table) -> tuple[Words, ...]:
    """Only those that this game can lead to."""
    effects: tuple[keys.Space | keys.Card, ...] = (*game.spaces, *game.cards)
    sharing = [move.onto == keys.ANY for move in game.moves]
    carried = sentences(
        say("own.ruling.carried"),
        *only(game.tokens, say("own.ruling.carried-token")),
        *only(table.goals, say("own.ruling.carried-home")),
        *only(not all(sharing), say("own.ruling.occupied"), *only(any(sharing), say("own.ruling.unless-sharing"))),
        *only(any(effect.forward for effect in effects), say("own.ruling.ends")),
    )
    special_cells = {cell for space in game.spaces for cell in space.cells}
    token_cells = {cell for token in game.tokens.values() for cell in token.cells}
    crowned_in_a_chain = any(kind.becomes and move.chain for kind in game.pieces.values() for move in kind.moves)
    far = any((move.walk or move.step or 1) != 1 for move in game.moves)
    return (
        *only(table.tracks and (game.end.reach != "one" or game.end.together), say("own.ruling.home")),
        *only(any(effect.to or effect.forward for effect in effects), carried),
        *only(special_cells & token_cells, say("own.ruling.token-first")),
        *only(any(effect.turn == "again" for effect in effects), say("own.ruling.again")),
        *only(game.cards, say("own.ruling.deck")),
        *only(any(card.draw for card in game.cards), say("own.ruling.draws", most=MAX_DRAWS)),
        *only(any(effect.draw and effect.turn for effect in effects), say("own.ruling.last-counts")),
        *only(game.board.holes and far, say("own.ruling.holes")),
        *only(crowned_in_a_chain, say("own.ruling.crowning")),
    )


def _turn_card(game: OwnGame, table: Table, moves: Moves) -> tuple[tuple[Panel, ...], ...]:
    mine, *others = (_face(game, kind_of(game, seat), seat) for seat in range(len(game.players)))
    point, doings, finds = _point(table), [], []
    for name, kind in game.pieces.items():
        doings += [_move_panel(move, example) for move, example in moves[name] if example]
        for goal in table.goals[:1] if kind.becomes else ():
            plain, crowned = (_face(game, stage, goal.seats[0]) for stage in (name, kind.becomes or name))
            finds.append(Panel((plain, goal), (crowned,)))
    if keys.CLOCK in game.faces:
        doings.append(Panel((side_of(keys.CLOCK),), (Sign.CLOCK, signed(1))))
    for token in table.pieces(Form.TOKEN):
        finds.append(Panel((mine, token), (point, signed(token.pips)) if _is_scored(game) else ("✔",)))
    for stolen in sorted({move.steals for move in game.moves if move.steals and others}):
        finds.append(Panel((mine, others[0]), (mine, point, signed(stolen), others[0], signed(-stolen))))
    roll = tuple(Panel((piece,)) for piece in table.pieces(Form.DIE, Form.SPINNER))
    finds += sections.special_panels(table, point)
    return roll, tuple(doings), tuple(finds), tuple(_ending_panels(game, table, mine, others))


def _face(game: OwnGame, kind: str, seat: int) -> Piece:
    """The side of a piece that shows this kind and seat."""
    piece, flipped = piece_for(game, kind, seat)
    return piece.back if flipped and piece.back else piece


def _point(table: Table) -> Picture:
    """The token, where each is a point."""
    tokens = table.pieces(Form.TOKEN)
    return tokens[0] if [token.pips for token in tokens] == [1] and not table.most_points else Sign.POINT


def _is_scored(game: OwnGame) -> bool:
    end = game.end
    return bool(end.points) or (not end.together and (bool(end.tokens) or end.winner == "points"))


def _can_lose_all(game: OwnGame) -> bool:
    takes = any(map(captures, game.moves)) and game.rules.taken == "out"
    flips = any(move.flips and not move.place for move in game.moves)
    return len(game.players) > 1 and not game.end.together and (takes or flips)


def _move_panel(move: keys.Move, example: Example) -> Panel:
    faces = [example.chance] if example.chance and move.uses_roll else list(map(side_of, move.when[:_MOST_FACES]))
    shown: tuple[Picture, ...] = (example.scene, *["!"] * move.must)
    if move.flips and example.after:
        return Panel((*faces, *shown), (example.after,))
    return Panel(tuple(faces), shown) if faces else Panel(shown)


def _ending_panels(game: OwnGame, table: Table, mine: Piece, others: list[Piece]) -> Iterator[Panel]:
    end, point = game.end, _point(table)
    won: tuple[Picture, ...] = (mine, *others, Sign.WIN) if end.together else (Sign.WIN,)
    if end.winner != "finisher" and not end.together:
        won = (point, signed(end.bonus)) if end.bonus and end.winner == "points" else (Sign.FINISH,)
    for goal in table.goals[:1] if end.reach else ():
        runner = _face(game, kind_of(game, goal.seats[0]), goal.seats[0])
        runners = (mine, *others) if end.together else (runner,) * (3 if end.reach == "all" else 1)
        yield Panel((*runners, Sign.FINISH if table.tracks else goal), won)
    for across, up in ((1, 0), (1, 1), (0, 1)) if end.line else ():
        line = [Cell(step * across, step * up) for step in range(end.line or 0)]
        yield Panel((_sketch(table, mine, line, line[-1]),), won)
    if end.points:
        yield Panel((point, str(end.points)), won)
    if end.tokens:
        yield Panel((*table.pieces(Form.TOKEN), "✔"), won if end.together else (Sign.FINISH,))
    if end.stuck == "loses":
        walled = _sketch(table, others[0], [Cell(1, 1)], Cell(2, 2))
        crosses = [Highlight(cell, Mark.BLOCKED) for cell in rectangle(Cell(0, 0), Cell(2, 2)) if cell != (1, 1)]
        yield Panel((replace(walled, highlights=tuple(crosses)),), (mine, *won))
    if _can_lose_all(game):
        yield Panel((*others, "= 0"), (mine, *won))
    if not end.together and end.winner == "pieces":
        yield Panel((mine, mine, mine, ">", others[0]), (mine, Sign.WIN))
    if not end.together and (end.winner == "points" or end.tokens):
        yield sections.most_wins(point)
    if game.clock:
        yield Panel((Sign.CLOCK, str(game.clock.ticks)), (Sign.LOSE,))


def _sketch(table: Table, piece: Piece, cells: Sequence[Cell], corner: Cell) -> Scene:
    """Some pieces on a board that is no larger than they need."""
    board = Board(("~" * (corner.column + 1),) * (corner.row + 1))
    bare = replace(table, board=board, tracks=(), goals=())
    return Scene(bare.with_placements(*(Placement(piece, cell) for cell in cells)))
