"""How quickly the warm studio answers an edit, gives its first verdict and makes a bot's move.

python -m benchmarks.studio [BUNDLED-CONFIG...]
"""

import contextlib
import http.client
import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from benchmarks.harness import BOARDGEN, REPEATS, only_compiled_code, report, run
from boardgen.games.loading import bundled_names, load

EDITS = 200
MOST_ROUND_TRIPS = 20
MOST_IMPORTS = 0.5
BOT_MOVES = 24
LARGEST = "game: hoppy-trails\nboard: {size: 26x26}\n"
LARGEST_OWN = """\
game: own
board: {size: 26x26}
pieces: {pawn: {moves: [{step: any, onto: either}]}}
players: [{pieces: {pawn: [A1:Z2]}}, {pieces: {pawn: [A25:Z26]}}]
end: {quiet: 40}
"""


class Client:
    """The leanest client there is, since time spent here would flatter the ratio."""

    def __init__(self, address: str) -> None:
        self.connection = http.client.HTTPConnection(urlsplit(address).netloc)
        self.numbers = itertools.count()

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
                yield Client(server.stdout.readline().strip())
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


def first_verdicts(client: Client, text: str) -> Iterator[float]:
    """From an edit to the rules until the proofs and the first look's shares are back."""
    for turns in range(990, 990 + REPEATS):
        started = time.perf_counter()
        edit = {"action": "set", "key": ["rules", "max_turns"], "value": turns}
        edited = json.loads(client.send("POST", "/api/draft", {"text": text, "edit": edit})[1])["text"]
        client.job("glance", edited)
        yield time.perf_counter() - started


def bot_moves(client: Client, text: str) -> Iterator[float]:
    """From asking the expert until the position after its move is back, through the start of one game."""
    moves: list[str] = []
    for _ in range(BOT_MOVES):
        started = time.perf_counter()
        moves.append(client.job("play", text, moves=moves, bot="expert")["suggestion"])
        is_over = client.job("play", text, moves=moves)["over"]
        yield time.perf_counter() - started
        if is_over:
            return


def when_warm(client: Client, texts: dict[str, str]) -> None:
    yardstick = statistics.median(run([sys.executable, "-c", "import cadquery"]).seconds for _ in range(REPEATS))
    for name, text in texts.items():
        # The first of each compiles the rules and draws the pieces.
        client.send("POST", "/api/draft", {"text": text})
        client.job("glance", text)
        client.job("play", text, bot="expert")
        for what, times in (("first verdict", first_verdicts), ("expert's move", bot_moves)):
            slowest = max(times(client, text))
            detail = f"{slowest * 1000:.0f} ms against {yardstick:.1f} s"
            report(
                f"{name}: slowest {what} / import cadquery", slowest / yardstick, at_most=MOST_IMPORTS, detail=detail
            )


def main() -> None:
    texts = {name: load(name).source.text for name in sys.argv[1:] or bundled_names()}
    with studio() as client:
        when_warm(client, texts if sys.argv[1:] else texts | {"26x26 pond": LARGEST, "26x26 own": LARGEST_OWN})
        if not sys.argv[1:]:
            resting = {
                name: at_rest(client, name, texts[name], MOST_ROUND_TRIPS) for name in ("hoppy-trails", "frog-rush")
            }
            at_rest(client, "26x26", LARGEST, None)
            during_a_build(client, texts["hoppy-trails"], resting["hoppy-trails"])


if __name__ == "__main__":
    main()
