"""The public API: each command's job as a function.

Wherever a function takes a `config`, it may be a `Layout`, the path of a file, or the name of a bundled config.
Heavy libraries load only inside the function that needs them.
"""

import os
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import boardgen
from boardgen.config.document import Syntax
from boardgen.config.model import Layout
from boardgen.config.reading import syntax_of
from boardgen.core.errors import InputError
from boardgen.games import GAMES, loading
from boardgen.runtime.files import FilePath, write_atomically
from boardgen.runtime.progress import MAX_SEED, MAX_WORKERS, Progress, silent

if TYPE_CHECKING:
    from boardgen.lab.owned import OwnedKits

Config = Layout | FilePath
Kits = FilePath | Iterable[FilePath]


def load(config: Config) -> Layout:
    """Read a config. Raises `ConfigError` with all of its faults."""
    return config if isinstance(config, Layout) else loading.load(config)


def loads(text: str, *, syntax: Syntax = "yaml") -> Layout:
    """Read a config from its text, which can name no file."""
    return loading.loads(text, syntax=syntax)


def new(game: str | None = None, output: FilePath | None = None, *, from_: str | None = None) -> str:
    """A commented config of a stock game, or of the bundled one `from_`. `output` must be a new file."""
    if not (name := from_ or game):
        raise InputError(f"Which game?\n    Name one of {', '.join(GAMES)}; or give --from one of `boardgen games`.")
    text = loading.commented(name)
    if game and from_ and loading.game_named(game).name != loads(text).game:
        raise InputError(f"{from_} is no game of {game}.\n    Leave {game} out.")
    if output is not None:
        if os.path.lexists(output):
            raise InputError(f"{output} exists already.\n    Choose another name.")
        if syntax_of(Path(output)) != "yaml":
            raise InputError(f"{output}: a new config is YAML.\n    End its name in .yaml.")
        write_atomically(Path(output), text)
    return text


def shelf(*, have: Kits = (), progress: Progress = silent) -> "boardgen.Shelf":
    """The bundled games, as `boardgen games` lists them. With `have`, also the plastic that each still needs."""
    from boardgen.kit import shelf as shelving
    from boardgen.kit.manifest import read_owned

    return shelving.shelf(tuple(read_owned(have).values()), progress)


def show(config: Config, output: FilePath | None = None) -> str:
    """The board as text, and the outlines of the maker's own pictures. `output` gets them as a PNG or an SVG."""
    from boardgen.kit import showing

    return showing.show(load(config), output).plain


def themes(name: str | None = None, output: FilePath | None = None, *, icons: str | None = None) -> dict[str, str]:
    """The bundled themes, the files of the one named, or the icons for a word: each name with a description.

    With `output`, the theme is also written to that folder, which must be new or empty.
    """
    from boardgen.theme import browsing

    return browsing.themes(name, output, icons)


def check(
    config: Config, *, seed: int = 0, workers: int | None = None, progress: Progress = silent
) -> "boardgen.Verdict":
    """Prove and playtest a layout."""
    from boardgen.kit.verdict import check as check_layout

    _check_run(seed, workers)
    return check_layout(load(config), seed=seed, workers=workers, progress=progress)


def build(
    config: "Config | boardgen.Verdict",
    output: FilePath | None = None,
    *,
    only: str | Iterable[str] | None = None,
    parts: str | Iterable[str] | None = None,
    have: Kits = (),
    force: bool = False,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress = silent,
) -> "boardgen.Kit":
    """Check a layout, then write its kit to `output`, by default `output/<config name>`.

    With `have`, the plates hold only what those kits lack. Raises `UnplayableError` for an unplayable layout, unless
    `force` is set. Given the `Verdict` of `check`, it keeps that one's seed and plays no game again.
    """
    from boardgen.kit import assembly
    from boardgen.kit.manifest import read_owned

    _check_run(seed, workers)
    layout, verdict = (config.layout, config) if isinstance(config, boardgen.Verdict) else (load(config), None)
    folder = Path("output", layout.name if layout.name.strip(".") else "kit") if output is None else Path(output)
    return assembly.build(layout, folder, only, parts, read_owned(have), force, seed, workers, progress, verdict)


def simulate(
    config: Config,
    *,
    games: int = 1000,
    bots: str | Sequence[str] = "random",
    record: FilePath | None = None,
    force: bool = False,
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> "boardgen.Simulation":
    """Play games between bots: one name for all seats, or one a seat. `record` gets each as a line of JSON.

    It must be a new file, unless `force` is set.
    """
    from boardgen.lab.cluster import open_arena
    from boardgen.playtest import simulation

    _check_run(seed, workers)
    layout = load(config)
    with open_arena(scheduler, workers, progress) as arena:
        return simulation.simulate(layout, games, bots, record, force, seed, arena)


def replay(config: Config, record: FilePath, *, progress: Progress = silent) -> "boardgen.Replay":
    """Check recorded games against the rules. Raises `IllegalRecordError` at the first illegal turn."""
    from boardgen.playtest import records

    return records.replay(load(config), record, progress)


def solve(config: Config, *, progress: Progress = silent) -> "boardgen.Solution":
    """Each seat's share of the wins under perfect play, for a small two-player pond."""
    from boardgen.playtest import solver

    return solver.solve(load(config), progress)


def compare(
    a: Config, b: Config, *, games: int = 2000, seed: int = 0, workers: int | None = None, progress: Progress = silent
) -> "boardgen.Comparison":
    """Set two layouts side by side, and say which differences are beyond noise."""
    from boardgen.lab import compare as comparing

    _check_run(seed, workers)
    return comparing.compare(load(a), load(b), games, seed, workers, progress)


def tune(
    config: Config,
    output: FilePath | None = None,
    *,
    keep: Collection[str] = (),
    reshape: bool = False,
    have: Kits = (),
    budget: int | None = None,
    force: bool = False,
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> "boardgen.Tuning":
    """Find the smallest change that clears a layout's findings. With `output`, write the changed config there."""
    from boardgen.lab import tune as tuning
    from boardgen.lab.cluster import open_arena

    _check_run(seed, workers)
    layout, owned = load(config), _owned(have)
    with open_arena(scheduler, workers, progress) as arena:
        return tuning.tune(layout, output, keep, reshape, owned, budget, force, seed, arena)


def invent(
    game: Config,
    output: FilePath,
    *,
    size: str | None = None,
    outline: FilePath | None = None,
    players: int = 2,
    minutes: float | None = None,
    count: int = 4,
    keep: Collection[str] = (),
    have: Kits = (),
    budget: int | None = None,
    force: bool = False,
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> "boardgen.Invention":
    """Write new layouts that pass a strict check, and a booklet of them, to the folder `output`.

    `game` is a game's name, or a config whose looks and special spaces the layouts share.
    """
    from boardgen.lab import invent as inventing
    from boardgen.lab.cluster import open_arena

    _check_run(seed, workers)
    like, owned = _config_or_game(game), _owned(have)
    if owned and like == _config_or_game(like.game):
        like = owned.design(like.game)
    with open_arena(scheduler, workers, progress) as arena:
        return inventing.invent(
            like, output, size, outline, players, minutes, count, keep, owned, budget, force, seed, arena
        )


def fit(config: Config, output: FilePath, *, progress: Progress = silent) -> "boardgen.FitTest":
    """Write a small test print that finds the right gaps for a printer."""
    from boardgen.media.printing.fit.writer import write_fit

    return write_fit(load(config), Path(output), progress)


def measure(mesh: FilePath) -> "boardgen.Measurement":
    """The `grid` settings of the square grid in an STL, 3MF or OBJ file."""
    from boardgen.media.printing.measure import grid

    return grid.measure(mesh)


def translate(source: Config = "en", output: FilePath | None = None) -> str:
    """All the phrases of a bundled language, or those that a config's own nouns touch. `output` must be a new file."""
    from boardgen.theme.words.export import LANGUAGE_CODE, for_config, whole_language

    is_language = isinstance(source, str) and LANGUAGE_CODE.fullmatch(source)
    text = whole_language(str(source).lower()) if is_language else for_config(load(source))
    if output is not None:
        if os.path.isfile(output):
            raise InputError(f"{output}: the file exists already.\n    Choose another name, or remove it.")
        write_atomically(Path(output), text)
    return text


def _config_or_game(given: Config) -> Layout:
    """A game's name means the stock game, even beside a file of that name."""
    with suppress(InputError):
        if isinstance(given, str):
            return loading.load_bundled(loading.game_named(given).stock)
    return load(given)


def _owned(have: Kits) -> "OwnedKits | None":
    from boardgen.kit.manifest import read_owned
    from boardgen.lab.owned import OwnedKits

    return OwnedKits(kits) if (kits := read_owned(have)) else None


def _check_run(seed: int, workers: int | None) -> None:
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"The seed must be from 0 to {MAX_SEED}.")
    if workers is not None and not 1 <= workers <= MAX_WORKERS:
        raise InputError(f"The number of workers must be from 1 to {MAX_WORKERS}.")
