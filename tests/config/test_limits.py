"""Each limit is refused with its name, in a process whose memory and CPU time are capped."""

import subprocess
import sys

import pytest

HOPPY = "game: hoppy-trails\n"
FROG = "game: frog-rush\n"
_ALIASES = "a0: &a0 [x, x, x]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 15))

OVER_THE_LIMIT = {
    "size.yaml": (HOPPY + "board: {size: 27x5}", "26×26"),
    "huge-size.yaml": (HOPPY + "board: {size: 99999999x99999999}", "26×26"),
    "wide-map.yaml": (HOPPY + "board: {map: '" + "~" * 200_000 + "'}", "26×26"),
    "tall-map.yaml": (HOPPY + "board:\n  map: |\n" + "    ~~\n" * 27, "26×26"),
    "rectangle.yaml": (HOPPY + "board: {holes: [A1:Z99999999]}", "26×26"),
    "rectangles.yaml": (HOPPY + "board: {holes: '" + "A1:Z26 " * 30_000 + "'}", "26×26"),
    "players.yaml": (HOPPY + "players: [{}, {}, {}, {}, {}]", "limit of 4"),
    "sectors.yaml": (HOPPY + "spinner: [" + "any, " * 25 + "]", "limit of 24"),
    "faces.yaml": (FROG + "die: [" + "1, " * 25 + "]", "limit of 24"),
    "hop.yaml": (FROG + "die: [7]", "limit of 1 to 6"),
    "pitch.yaml": (HOPPY + "grid: {pitch: 61}", "limit of 20 to 60"),
    "bytes.yaml": (HOPPY + "#" * 256 * 1024, "256 KiB"),
    "brackets.yaml": (HOPPY + "title: " + "[" * 200_000, "20 deep"),
    "dashes.yaml": (HOPPY + "title:\n" + "- " * 100_000, "20 deep"),
    "brackets.json": ("[" * 200_000, "20 deep"),
    "brackets.toml": ("a = " + "[" * 200_000, "20 deep"),
    "dots.toml": ("a" + ".a" * 100_000 + " = 1", "20 deep"),
    "aliases.yaml": (HOPPY + _ALIASES, "100,000 nodes"),
    "values.yaml": (HOPPY + "spinner: [" + "a," * 120_000 + "]", "5,000 keys and values"),
    "leap.yaml": (HOPPY + "rules: {leaps: {26: 1}}", "limit of 1 to 25"),
    "flowers.yaml": (HOPPY + "rules: {starting_flowers: 1e30}", "limit of 0 to 99"),
    "digits.yaml": (HOPPY + "rules: {home_bonus: " + "9" * 200_000 + "}", "limit of 0 to 99"),
    "turns.yaml": (HOPPY + "rules: {max_turns: 10001}", "limit of 1 to 10000"),
    "supply.yaml": (HOPPY + "supply: {leap: 501}", "limit of 0 to 500"),
    "frogs.yaml": (FROG + "players: [{start: [D4:H6]}, {}]", "limit of 12"),
    "title.yaml": (HOPPY + "title: " + "frog " * 17, "limit of 80"),
}


def _cap():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (2**29, 2**29))
    resource.setrlimit(resource.RLIMIT_CPU, (5, 5))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
@pytest.mark.parametrize("name", OVER_THE_LIMIT)
def test_a_limit_is_refused_by_name(name, tmp_path):
    text, limit = OVER_THE_LIMIT[name]
    (tmp_path / name).write_text(text)
    command = [sys.executable, "-X", "utf8", "-m", "boardgen", "show", tmp_path / name]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", preexec_fn=_cap)
    assert done.returncode == 2
    assert limit in done.stderr
    assert len(done.stderr) < 1000
