"""How quickly the warm studio answers an edit, gives its first verdict and makes a bot's move.

python -m benchmarks.studio [GAME...]

A game is a bundled config, or one of the large boards below. Each is judged by the CPU time of the server and its
workers, which other programs hardly change, and the wall time stands beside it.
"""

import contextlib
import http.client
import itertools
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import psutil

from benchmarks.harness import BOARDGEN, REPEATS, only_compiled_code, report
from boardgen.games.loading import bundled_names, load, loads
from boardgen.playtest.match import Match

EDITS = 200
MOST_ROUND_TRIPS = 20
MOST_IMPORTS = 0.5
POSITIONS, LONGEST_GAME = 6, 600
_RIVER = json.dumps(["S" * 26, *["~" * 26] * 24, "S" * 26])
LARGE = {
    "large-pond": "game: hoppy-trails\nboard: {size: 26x26}\nplayers: [{}, {}, {}, {}]\n",
    "large-rush": f"""\
game: frog-rush
board:
  map: {_RIVER}
  banks: {{a: [A1:L1], b: [O1:Z1], c: [A26:L26], d: [O26:Z26]}}
players: [{{from: a, to: d}}, {{from: b, to: c}}, {{from: c, to: b}}, {{from: d, to: a}}]
""",
    "large-chase": """\
game: own
board: {size: 26x26}
pieces: {pawn: {moves: [{step: any, onto: either}, {walk: 6, onto: either}]}}
players: [{pieces: {pawn: [A1:Z2]}}, {pieces: {pawn: [A25:Z26]}}]
end: {quiet: 100}
""",
    "large-line": """\
game: own
board: {size: 26x26}
pieces: {stone: {moves: [{place: anywhere}]}}
players: [{reserve: {stone: 64}}, {reserve: {stone: 64}}]
end: {line: 6}
""",
    "large-race": """\
game: own
board: {size: 26x26, track: [A1:Z1, Z2:Z26, Y26:A26, A25:A3, B3:X3, X4:X24, W24:C24]}
pieces: {car: {moves: [{track: roll}]}}
players: [{reserve: {car: 4}}, {reserve: {car: 4}}, {reserve: {car: 4}}, {reserve: {car: 4}}]
die: [1, 2, 3, 4, 5, 6]
end: {reach: all}
""",
}


class Client:
    """The leanest client there is, since time spent here would flatter the ratio."""

    def __init__(self, address: str, server: psutil.Process) -> None:
        self.server = server
        self.connection = http.client.HTTPConnection(urlsplit(address).netloc)

    def send(self, method: str, route: str, order: Any = None) -> tuple[float, bytes]:
        body = order and json.dumps(order).encode()
        started = time.perf_counter()
        self.connection.request(method, route, body, {"Content-Type": "application/json"})
        response = self.connection.getresponse()
        content = response.read()
        if response.status >= http.HTTPStatus.BAD_REQUEST:
            raise SystemExit(f"{route}: {content.decode()}")
        return time.perf_counter() - started, content

    def job(self, kind: str, text: str, **options: Any) -> Any:
        """Its result, asked for as the page asks."""
        job = json.loads(self.send("POST", "/api/jobs", {"kind": kind, "text": text, **options})[1])
        while job["state"] in ("waiting", "running"):
            job = json.loads(self.send("GET", f"/api/jobs/{job['id']}")[1])
        if job["error"]:
            raise SystemExit(job["error"])
        return job["result"]

    def timed(self, work: Callable[..., object], *arguments: object) -> tuple[float, float]:
        """The CPU seconds of the server and its workers, and the wall seconds."""
        before, started = self._cpu_seconds(), time.perf_counter()
        work(self, *arguments)
        seconds = time.perf_counter() - started
        return self._cpu_seconds() - before, seconds

    def _cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:4]) for process in (self.server, *self.server.children(recursive=True)))

    def empty_trip(self) -> float:
        """For the smallest thing that it serves, from memory."""
        return self.send("GET", "/static/logo.svg")[0]

    def edits(self, text: str) -> Iterator[float]:
        """Walk a hole along the pond, so that no text comes again while the server remembers it."""
        sketch = json.loads(self.send("POST", "/api/draft", {"text": text})[1])["sketch"]
        board, known = sketch["board"], list(sketch["pictures"])  # The page keeps its pictures too.
        taken = {piece["cell"] for piece in board["pieces"]}
        cells = [cell for cell in board["spaces"] if cell not in taken]
        for first, second in itertools.pairwise(itertools.cycle(cells)):
            for tool, cell in (("hole", second), ("pond", first)):
                order = {"text": text, "known": known, "edit": {"action": "paint", "tool": tool, "cells": [cell]}}
                seconds, content = self.send("POST", "/api/draft", order)
                answer = json.loads(content)
                if not answer["fingerprint"]:
                    raise SystemExit(f"The edit gave no verdict: {answer['faults']}")
                text = answer["text"]
                yield seconds


@contextlib.contextmanager
def studio() -> Iterator[Client]:
    with tempfile.TemporaryDirectory() as folder:  # With no parts, so that the build makes them all.
        environment = {**os.environ, **only_compiled_code(Path(folder))}
        command = [*BOARDGEN, "serve", "--port", "0"]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
            try:
                yield Client(server.stdout.readline().strip(), psutil.Process(server.pid))
            finally:
                server.terminate()


def at_rest(client: Client, name: str, text: str, at_most: float | None) -> float:
    pairs = [(edit, client.empty_trip()) for edit in itertools.islice(client.edits(text), EDITS)]
    edit, empty = map(statistics.median, zip(*pairs, strict=True))
    detail = f"{edit * 1000:.1f} ms against {empty * 1000:.2f} ms"
    report(f"{name}: an edit's route verdict, in empty round trips", edit / empty, at_most=at_most, detail=detail)
    return edit


def during_a_build(client: Client, text: str, resting: float) -> None:
    job = json.loads(client.send("POST", "/api/jobs", {"kind": "build", "text": text})[1])
    edits, times = client.edits(text), []
    while job["state"] in ("waiting", "running"):
        times += itertools.islice(edits, 4)
        job = json.loads(client.send("GET", f"/api/jobs/{job['id']}")[1])
    if job["error"]:
        raise SystemExit(job["error"])
    detail = f"{len(times)} edits; the slowest took {max(times) * 1000:.0f} ms"
    report("An edit during a build, in edits at rest", statistics.median(times) / resting, detail=detail)


def first_verdict(client: Client, text: str, turns: int) -> None:
    """From an edit to the rules until the proofs and the first look's shares are back."""
    edit = {"action": "set", "key": ["rules", "max_turns"], "value": turns}
    edited = json.loads(client.send("POST", "/api/draft", {"text": text, "edit": edit})[1])["text"]
    client.job("glance", edited)


def bots_move(client: Client, text: str, moves: list[str]) -> None:
    """From asking the expert until the position after its move is back."""
    move = client.job("play", text, moves=moves, bot="expert")["suggestion"]
    client.job("play", text, moves=[*moves, move])


def positions(text: str) -> list[list[str]]:
    """The moves that lead to each, from the start of one casual game to its end, where most is played again."""
    match, moves = Match(loads(text), timed=False), []
    while not match.over and len(moves) < LONGEST_GAME:
        if match.needs_chance:
            match.roll()
        else:
            moves.append(match.play(match.suggest("casual")).text)
    return [moves[: (len(moves) - 1) * step // (POSITIONS - 1)] for step in range(POSITIONS)]


def import_seconds() -> float:
    """In CPU time."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, "-c", "import cadquery"], check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def when_warm(client: Client, texts: dict[str, str], games: dict[str, list[list[str]]]) -> None:
    yardstick = statistics.median(import_seconds() for _ in range(REPEATS))
    for name, text in texts.items():
        # The first of each compiles the rules and draws the pieces.
        first_verdict(client, text, 1000)
        bots_move(client, text, [])
        verdicts = [client.timed(first_verdict, text, 999 - repeat) for repeat in range(REPEATS)]
        moves = [client.timed(bots_move, text, moves) for moves in games[name]]
        for what, times in (("first verdict", verdicts), ("expert's move", moves)):
            cpu, wall = map(max, zip(*times, strict=True))
            detail = f"{cpu:.2f} against {yardstick:.1f} CPU s; {wall:.2f} s by the clock"
            report(f"{name}: slowest {what} / import cadquery", cpu / yardstick, at_most=MOST_IMPORTS, detail=detail)


def main() -> None:
    texts = {name: LARGE.get(name) or load(name).source.text for name in sys.argv[1:] or [*bundled_names(), *LARGE]}
    games = {name: positions(text) for name, text in texts.items()}  # first, as an idle connection is closed
    with studio() as client:
        when_warm(client, texts, games)
        if not sys.argv[1:]:
            resting = {
                name: at_rest(client, name, texts[name], MOST_ROUND_TRIPS) for name in ("hoppy-trails", "frog-rush")
            }
            at_rest(client, "large-pond", texts["large-pond"], None)
            during_a_build(client, texts["hoppy-trails"], resting["hoppy-trails"])


if __name__ == "__main__":
    main()
