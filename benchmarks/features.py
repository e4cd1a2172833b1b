"""Every feature by every route, on a usual input and on one about ten times the size.

python -m benchmarks.features [FEATURE...] [cli] [api] [studio]
"""

import base64
import contextlib
import functools
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import psutil

import boardgen
from benchmarks import harness
from benchmarks.harness import BOARDGEN, Run, measured
from benchmarks.studio import Client
from tests.theme.children import PRACTICE, photographed

Data = dict[str, Any]
USUAL, LARGE = 1, 10


@dataclass(frozen=True)
class Job:
    command: str
    config: Data
    options: Data = field(default_factory=dict)
    """The API's keywords, which are also the command's flags."""
    files: dict[str, bytes] = field(default_factory=dict)
    """Those that the config names."""

    def saved(self) -> Path:
        for name, content in self.files.items():
            Path(name).write_bytes(content)
        Path("game.json").write_text(json.dumps(self.config))
        return Path("game.json")


Timer = Callable[[Job, Path], Run]
"""Does a job, with any output going to that path."""


def cell(column: int, row: int) -> str:
    return f"{chr(ord('A') + column)}{row + 1}"


def pond(scale: int, rng: random.Random) -> Data:
    side = round(8 * scale**0.5)
    inside = [cell(column, row) for column in range(1, side - 1) for row in range(1, side - 1)]
    return {"game": "hoppy-trails", "board": {"size": f"{side}x{side}", "logs": rng.sample(inside, 3 * scale)}}


def winding_track(columns: int, rows: int) -> list[str]:
    track = []
    for row in range(rows):
        line = [cell(column, row) for column in range(columns)][:: 1 if row % 4 < 2 else -1]
        track += line[-1:] if row % 2 else line
    return track


def race(scale: int, rng: random.Random) -> Data:
    """A winding track on 35 spaces or on 361, with tokens, special spaces and cards in proportion."""
    columns, rows = (7, 5) if scale == USUAL else (19, 19)
    track = winding_track(columns, rows)
    free = rng.sample(track[1:-1], len(track) - 2)
    slides = [{"name": f"Slide {n}", "cells": [free.pop()], "forward": rng.choice((-2, 2, 3))} for n in range(scale)]
    return {
        "game": "own",
        "board": {"size": f"{columns}x{rows}", "track": track},
        "pieces": {"rocket": {"moves": [{"track": "roll", "onto": "any"}]}},
        "die": [1, 2, 3, 4],
        "tokens": {"star": {"cells": [free.pop() for _ in range(4 * scale)]}},
        "spaces": [*slides, {"name": "Comet", "cells": [free.pop() for _ in range(2 * scale)], "draw": True}],
        "cards": [{"text": f"Signal {n} from home.", "forward": rng.choice((-1, 1, 2))} for n in range(3 * scale)],
        "end": {"reach": "one", "bonus": 2, "winner": "points"},
    }


def tune(scale: int, rng: random.Random) -> Job:
    return Job("tune", race(scale, rng) | {"end": {"reach": "one"}, "tokens": {}, "die": [2, 3, 4]})


def invent(scale: int, rng: random.Random) -> Job:
    return Job("invent", {"game": "frog-rush"}, {"count": scale, "seed": rng.randrange(1000)})


def trace(scale: int, rng: random.Random) -> Job:
    size = round(3000 * scale**0.5), round(4000 * scale**0.5)
    photo = photographed(*PRACTICE["cat"], rng.randrange(1000), size)
    return Job("show", {"game": "hoppy-trails", "players": [{"art": "cat.jpg"}, {}]}, files={"cat.jpg": photo})


def have(scale: int, rng: random.Random) -> Job:
    """Another race, on the grid of the one that `print` builds."""
    owned = Path(f"cli-print-{scale}")
    if not owned.exists():
        harness.run([*BOARDGEN, *arguments(job_for("print", scale), owned)])
    return Job("build", race(scale, rng), {"only": "print", "have": owned / "manifest.json"})


def bricks(scale: int, rng: random.Random) -> Job:
    parts = (3001, 3002, 3003, 3004, 3005, 3010, 3020, 3021, 3022, 3023, 3024, 3031, 3068, 3069, 3070, 3710)
    colours = ("Black", "White", "Red", "Blue", "Yellow", "Green", "Orange", "Tan", "Lime", "Reddish Brown")
    lots = [f"{rng.choice(parts)},{rng.choice(colours)},{rng.randint(1, 6)}\n" for _ in range(300 * scale)]
    tub = "".join(["Part,Colour,Quantity\n", *lots]).encode()
    return Job("build", race(scale, rng) | {"lego": {"owned": "tub.csv"}}, {"only": "lego"}, {"tub.csv": tub})


FEATURES: dict[str, Callable[[int, random.Random], Job]] = {
    "check": lambda scale, rng: Job("check", pond(scale, rng)),
    "check-own": lambda scale, rng: Job("check", race(scale, rng)),
    "tune": tune,
    "invent": invent,
    "trace": trace,
    "print": lambda scale, rng: Job("build", race(scale, rng), {"only": "print"}),
    "paper": lambda scale, rng: Job("build", race(scale, rng), {"only": "paper"}),
    "lego": lambda scale, rng: Job("build", race(scale, rng), {"only": "lego"}),
    "have": have,
    "bricks": bricks,
}


WARM_UP = ("check", "check-own", "tune", "trace", "lego")
"""Between them they load the libraries, and start each of the studio's processes."""


@functools.cache
def job_for(feature: str, scale: int, seed: int = 0) -> Job:
    return FEATURES[feature](scale, random.Random(f"{feature} {scale} {seed}"))


def keywords(job: Job, output: Path) -> Data:
    if job.command in ("check", "show"):
        return job.options
    return job.options | {"output": output.with_suffix(".json") if job.command == "tune" else output}


def arguments(job: Job, output: Path) -> list[str]:
    return [job.command, str(job.saved()), *(f"--{name}={value}" for name, value in keywords(job, output).items())]


# A route starts whatever stays warm, and gives a function that times one job there.


@contextlib.contextmanager
def cli() -> Iterator[Timer]:
    def timed(job: Job, output: Path) -> Run:
        # A bad verdict or a fruitless search is still a whole job. A refused build is not.
        return harness.run([*BOARDGEN, *arguments(job, output)], ok=(0,) if job.command == "build" else (0, 1))

    yield timed


def call(command: str, config: Path, options: Data) -> None:
    getattr(boardgen, command)(config, **options)


@contextlib.contextmanager
def api() -> Iterator[Timer]:
    """In a process of its own, so that the memory is not that of making the inputs."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        process = psutil.Process(pool.submit(os.getpid).result())

        def timed(job: Job, output: Path) -> Run:
            order = job.command, job.saved(), keywords(job, output)
            return measured(process, lambda: pool.submit(call, *order).result())[0]

        yield timed


def ask(client: Client, job: Job) -> None:
    """As the page does: upload the files, and send the text."""
    files = {}
    for name, content in job.files.items():
        client.connection.request("PUT", f"/api/files?name={name}", content)
        files[name] = json.load(client.connection.getresponse())["digest"]
    order: Data = {"text": json.dumps(job.config), "syntax": "json", "files": files}
    if only := job.options.get("only"):
        order["only"] = [only]
    if manifest := job.options.get("have"):
        order["have"] = [{"name": manifest.name, "data": base64.b64encode(manifest.read_bytes()).decode()}]
    if job.command != "show":
        client.job("playtest" if job.command == "check" else job.command, **order)
    elif faults := json.loads(client.send("POST", "/api/draft", order)[1])["faults"]:
        raise SystemExit(faults)


@contextlib.contextmanager
def studio() -> Iterator[Timer]:
    with psutil.Popen([*BOARDGEN, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            yield lambda job, output: measured(server, lambda: ask(Client(address, server), job))[0]
        finally:
            server.terminate()


ROUTES = {"cli": cli, "api": api, "studio": studio}


def rows(route: str, features: list[str], yardstick: float) -> Iterator[str]:
    with ROUTES[route]() as timed:
        for feature in WARM_UP if route != "cli" else ():
            timed(job_for(feature, USUAL, seed=1), Path(f"{route}-{feature}-warm"))
        for feature in features:
            if (route, feature) == ("studio", "invent"):  # it has no such job
                continue
            runs = []
            for scale in (USUAL, LARGE):
                job = job_for(feature, scale)
                harness.forget_results(os.environ)
                runs.append(timed(job, Path(f"{route}-{feature}-{scale}")))
            usual, large = runs
            figures = (
                f"{usual.seconds / yardstick:.1f}, {large.seconds / yardstick:.1f}",
                f"{usual.cpu_seconds:.1f}, {large.cpu_seconds:.1f}",
                f"{usual.peak_megabytes:.0f}, {large.peak_megabytes:.0f}",
                f"{large.seconds / usual.seconds:.1f}×",
            )
            yield f"| {feature} | {route} | {' | '.join(figures)} |"


def main(names: list[str]) -> None:
    if unknown := set(names) - {*FEATURES, *ROUTES}:
        raise SystemExit(f"No such feature or route: {', '.join(unknown)}. Choose from {[*FEATURES, *ROUTES]}.")
    harness.compile_everything()
    yardstick = statistics.median(harness.import_seconds() for _ in range(harness.REPEATS))
    print(f"An import takes {yardstick:.1f} s. Each pair is for the usual input and the large one.\n")
    print("| Feature | Route | Imports | CPU seconds | Largest process, MB | Growth in time |\n" + "|---" * 6 + "|")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ.update(harness.only_compiled_code(Path(folder)))
        for route in [name for name in ROUTES if name in names] or ROUTES:
            for row in rows(route, [name for name in FEATURES if name in names] or [*FEATURES], yardstick):
                print(row, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
