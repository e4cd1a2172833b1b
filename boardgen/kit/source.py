"""`source/`: all that it takes to build the same kit on another machine, and no path of this one."""

import re
from pathlib import Path, PurePath

from boardgen.config.files import NamedFile
from boardgen.config.model import Layout
from boardgen.config.sections.theme import THEME_FILE
from boardgen.config.writing import to_yaml
from boardgen.core.theme import MESH_SUFFIXES, PICTURE_SUFFIXES
from boardgen.kit import manifest as manifests
from boardgen.kit.edition import Edition

FOLDER = "source"
CONFIG = "config.yaml"

_UNPORTABLE = re.compile(r'[<>:"\\|?*\x00-\x1f]|^[~\s]|[\s.]$')
_THEME_SUFFIXES = (*PICTURE_SUFFIXES, *MESH_SUFFIXES, ".ttf")
_INKSCAPE_PATHS = re.compile(rb'\s(?:inkscape:export-filename|sodipodi:absref|sodipodi:docbase)="[^"]*"')
_JPEG, _EXIF, _START_OF_SCAN = b"\xff\xd8", b"\xff\xe1", b"\xff\xda"
_METADATA = (_EXIF, b"\xff\xed", b"\xff\xfe")  # EXIF and XMP, IPTC, and comments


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
        contents = _contents(file.path).items()
        files |= {PurePath(name, inside).as_posix(): _without_traces(path) for inside, path in contents}
    return {f"{FOLDER}/{name}": data for name, data in files.items()}


def _owned_name(number: int) -> str:
    return f"have-{number + 1}.json"


def _contents(path: Path) -> dict[str, Path]:
    """Of a theme's folder, only what a theme is made of."""
    if not path.is_dir():
        return {"": path}
    return {
        each.name: each
        for each in sorted(path.iterdir())
        if each.is_file()
        and (each.suffix.lower() in _THEME_SUFFIXES or each.name == THEME_FILE or each.name.startswith("words"))
    }


def _without_traces(path: Path) -> bytes:
    """A drawing program notes the maker's folders, and a phone where they live. Neither changes the picture."""
    data = path.read_bytes()
    if path.suffix.lower() == ".svg":
        return _INKSCAPE_PATHS.sub(b"", data)
    if not data.startswith(_JPEG):
        return data
    from PIL import ExifTags, Image

    upright = Image.Exif()
    with Image.open(path) as photo:
        upright[ExifTags.Base.Orientation] = photo.getexif().get(ExifTags.Base.Orientation, 1)
    exif = upright.tobytes()
    kept, start = [_JPEG, _EXIF, (len(exif) + 2).to_bytes(2), exif], len(_JPEG)
    while data[start : start + 1] == b"\xff" and data[start : start + 2] != _START_OF_SCAN:
        end = start + 2 + int.from_bytes(data[start + 2 : start + 4])
        kept += [] if data[start : start + 2] in _METADATA else [data[start:end]]
        start = end
    return b"".join([*kept, data[start:]])
