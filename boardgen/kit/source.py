"""`source/`: what a kit was made from, and never the maker's own files. It builds the same kit on another machine."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any, Self

from boardgen.config.files import NamedFile
from boardgen.config.reading import read_file
from boardgen.config.section import KeyPath, value_at
from boardgen.config.sections.players import colour_called
from boardgen.config.writing import to_yaml
from boardgen.kit import manifest as manifests
from boardgen.kit.spec import KitSpec
from boardgen.media.output import BRICKS
from boardgen.media.printing.plan.manifests import owned_record
from boardgen.theme import sharing
from boardgen.version import __version__

FOLDER = "source"
"""The owned bricks that the LEGO model uses. It comes and goes with the LEGO files."""

_FONT = "font.ttf"
_NOT_READ_BY = {"print": {"lego", "house_rules", "rules"}, "paper": {"lego"}, "lego": {"grid", "printer"}}
"""Keys that reach a medium only through its table, if at all."""


@dataclass(frozen=True)
class Sources:
    config: dict[str, Any]
    """With every default written out, so that a later boardgen's defaults change nothing."""
    named: dict[str, bytes]
    """What stands in for each file that the config or the command names."""
    heading: str

    @classmethod
    def of(cls, spec: KitSpec) -> Self:
        config, named = spec.layout.to_data(), dict[str, bytes]()
        config["lego"]["owned"] = []
        for key, file in spec.layout.files.items():
            if key[:2] not in (("lego", "owned"), ("theme", "font")):
                _put(config, key, _stand_in(key, file, spec, named))
        config["theme"] = {role: keys for role, keys in config["theme"].items() if keys}

        command = ["boardgen build config.yaml"]
        if spec.verdict.seed:
            command.append(f"--seed {spec.verdict.seed}")
        for number, manifest in enumerate(spec.have, 1):
            head = {"format": manifest["format"], "boardgen": manifest["boardgen"], "files": {}, "media": {}}
            named[f"have-{number}.json"] = manifests.to_text(head | dict(owned_record(manifest))).encode()
            command.append(f"--have have-{number}.json")
        if spec.verdict.blocks("paper"):
            command.append("--force")
        heading = f"# To build this kit again, run this here: {' '.join(command)}\n"
        if font := sharing.font_name(spec.table.theme):
            config["theme"]["font"] = _FONT
            name = " ".join(font.split())
            heading += f"# It needs the font {name}, which may not be passed on: save that here as {_FONT}.\n"
        return cls(config, named, heading)

    def with_bricks(self, has_some: bool) -> Self:
        lego = self.config["lego"] | {"owned": [PurePath(BRICKS).name] if has_some else []}
        return replace(self, config=self.config | {"lego": lego})

    def files(self) -> dict[str, bytes]:
        files = {"config.yaml": (self.heading + to_yaml(self.config)).encode(), **self.named}
        return {f"{FOLDER}/{name}": data for name, data in files.items()}

    def fingerprint(self, medium: str, spec: KitSpec) -> str:
        """A hash of all that one medium's files are made from; with no medium, the whole kit's."""
        config = {key: value for key, value in self.config.items() if key not in _NOT_READ_BY.get(medium, ())}
        table = spec.in_bricks.table if medium == "lego" else spec.printed.table
        pieces = {name: value for name, value in vars(table).items() if name != "theme"}  # its files are in `named`
        seed = None if medium in ("print", "lego") else spec.verdict.seed  # it reaches those through the table
        font = table.theme.font and table.theme.font.digest
        inputs = (__version__, config, sorted(self.named.items()), seed, font, pieces)
        return hashlib.sha256(repr(inputs).encode()).hexdigest()


def _stand_in(key: KeyPath, file: NamedFile, spec: KitSpec, named: dict[str, bytes]) -> str | None:
    """Adds what was taken from a file to `named`, and gives its name there: one that says nothing of the maker."""
    if key == ("theme", "base"):
        named |= {
            f"theme/{name}": data
            for name, data in sharing.theme_files(file.path, spec.table, spec.layout.language).items()
        }
        return "./theme"
    if key == ("language",):
        named["translation.yaml"] = to_yaml(read_file(file).data).encode()
        return "translation.yaml"
    if key[0] == "theme" and key[1] not in sharing.used_roles(spec.table):
        return None
    outline = sharing.shareable(file.path)
    same = (name for name, data in named.items() if data == outline.data and "/" not in name)
    name = next(same, f"picture-{len(named) + 1}{outline.suffix}")
    named[name] = outline.data
    return name


def _put(config: dict[str, Any], key: KeyPath, name: str | None) -> None:
    holder = value_at(config, key[:-1])
    if name is None:
        del holder[key[-1]]
    else:
        holder[key[-1]] = name


def personal(spec: KitSpec) -> str:
    """What a maker should know before they pass the kit on."""
    layout = spec.layout
    things = []
    stock = [name for name, _ in layout.theme.seats_of(layout.game, layout.language) or layout.STOCK_PLAYERS]
    if any(player.name not in stock and not colour_called(player.name, layout.language) for player in layout.players):
        things.append("your players' names")
    if any(key[-1] in ("art", "icon", "base") for key in layout.files):
        things.append("the outlines of your pictures")
    if not things:
        return ""
    return f"Before you share this kit: {' and '.join(things)} are on its parts, plates and sheets, and in {FOLDER}/."
