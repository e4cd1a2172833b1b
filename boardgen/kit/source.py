"""`source/`: all that it takes to build the same kit on another machine, and no path of this one."""

import re
from pathlib import Path, PurePath

from boardgen.config.edit import to_yaml
from boardgen.config.files import NamedFile
from boardgen.config.model import Layout
from boardgen.kit import manifest as manifests
from boardgen.kit.edition import Edition

FOLDER = "source"
CONFIG = "config.yaml"

_UNPORTABLE = re.compile(r'[<>:"\\|?*\x00-\x1f]|^[~\s]|[\s.]$')


def portable_names(layout: Layout) -> dict[NamedFile, str]:
    """What each file that the config names is called in `source/`: its own name, unless that is taken or unsafe."""
    names: dict[NamedFile, str] = {}
    taken = {CONFIG, *map(_owned_name, range(manifests.MOST_OWNED))}
    for file in dict.fromkeys(layout.files.values()):
        wanted = PurePath(_UNPORTABLE.sub("_", file.path.name) or "_")
        name, copies = wanted.name, 1
        while name.casefold() in taken:
            copies += 1
            name = f"{wanted.stem}-{copies}{wanted.suffix}"
        taken.add(name.casefold())
        names[file] = name if "." in name else f"./{name}"  # a bare word could be read as a bundled theme or language
    return names


def source_files(edition: Edition) -> dict[str, bytes]:
    """Every default is written out, so that a later boardgen's defaults change nothing."""
    layout, names = edition.layout, portable_names(edition.layout)
    owned = {_owned_name(number): manifests.to_text(each).encode() for number, each in enumerate(edition.have)}
    flags = [f"--seed {edition.verdict.seed}"] * bool(edition.verdict.seed) + [f"--have {name}" for name in owned]
    flags += ["--force"] * edition.verdict.blocks("paper")
    head = f"# To build this kit again, run this here: {' '.join(['boardgen build', CONFIG, *flags])}\n"
    files = {CONFIG: (head + to_yaml(layout.to_data(names.__getitem__))).encode(), **owned}
    for file, name in names.items():
        files |= {PurePath(name, inside).as_posix(): path.read_bytes() for inside, path in _contents(file.path).items()}
    return {f"{FOLDER}/{name}": data for name, data in files.items()}


def _owned_name(number: int) -> str:
    return f"have-{number + 1}.json"


def _contents(path: Path) -> dict[str, Path]:
    if not path.is_dir():
        return {"": path}
    return {each.name: each for each in sorted(path.iterdir()) if each.is_file() and not each.name.startswith(".")}
