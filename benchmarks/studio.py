"""How quickly the studio answers an edit, at rest and during a build, beside its own empty round trip."""

import contextlib
import http.client
import itertools
import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from benchmarks.harness import BOARDGEN, report
from boardgen.games import GAMES
from boardgen.games.loading import load

EDITS = 200
MOST_ROUND_TRIPS = 20
LARGEST = "game: hoppy-trails\nboard: {size: 26x26}\n"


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
    with tempfile.TemporaryDirectory() as cache:  # Empty, so that the build makes every part.
        environment = {**os.environ, "BOARDGEN_CACHE": cache}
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


def main() -> None:
    texts = {game: load(game).source.text for game in GAMES}
    with studio() as client:
        resting = {game: at_rest(client, game, text, MOST_ROUND_TRIPS) for game, text in texts.items()}
        at_rest(client, "26x26", LARGEST, None)
        during_a_build(client, texts["hoppy-trails"], resting["hoppy-trails"])


if __name__ == "__main__":
    main()
