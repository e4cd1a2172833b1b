"""Check a layout, have each medium write its files, and deliver them as one kit."""

import hashlib
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from boardgen.config.model import Layout
from boardgen.config.values import read_choice
from boardgen.core.errors import BadValueError, FailedCheckError, InputError
from boardgen.core.findings import UNPRINTABLE
from boardgen.kit import listing, source
from boardgen.kit import manifest as manifests
from boardgen.kit.contents import REPRINT, Share, manifest_entries, shares_of, stage, stage_reprint
from boardgen.kit.edition import Edition
from boardgen.kit.folder import KitFolder, open_kit_folder
from boardgen.kit.media import MEDIA, Workshop
from boardgen.kit.verdict import Verdict, check
from boardgen.media.output import Written, save
from boardgen.media.printing.part import PartKind
from boardgen.runtime.progress import SAVING, Progress
from boardgen.theme.resolving import theme_of
from boardgen.theme.words.phrases import validate_language
from boardgen.version import __version__

_PREVIEW = "preview.png"


@dataclass(frozen=True)
class Kit:
    """A kit as it was delivered."""

    folder: Path
    verdict: Verdict
    manifest: dict[str, Any]
    warnings: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    """What was asked for and could not be made: `print`, for an `unprintable` config."""

    @property
    def files(self) -> tuple[str, ...]:
        """Paths from the kit's folder."""
        return (*self.manifest["files"], manifests.NAME)

    def to_json(self) -> dict[str, Any]:
        written = {"folder": str(self.folder), "files": list(self.files), "warnings": list(self.warnings)}
        return self.verdict.to_json() | written | {"left_out": list(self.left_out)}


class UnplayableError(FailedCheckError):
    """`build` wrote nothing, because the layout failed its check."""

    def __init__(self, message: str, verdict: Verdict) -> None:
        super().__init__(message, verdict)
        self.verdict = verdict

    def __str__(self) -> str:
        return str(self.args[0])


def build(
    layout: Layout,
    output: Path,
    only: str | Iterable[str] | None,
    parts: str | Iterable[str] | None,
    have: dict[Path, manifests.Manifest],
    force: bool,
    seed: int,
    workers: int | None,
    progress: Progress,
    verdict: Verdict | None = None,
) -> Kit:
    kinds = None if parts is None else frozenset(_choices("--parts", parts, map(str, PartKind)))
    wanted = _choices("--only", only, MEDIA) if only is not None else ["print"] if kinds else list(MEDIA)
    if kinds and "print" not in wanted:
        raise InputError("--parts picks among the print files, but --only leaves them out.\n    Add print to --only.")
    if any(path.parent == output.resolve() and path.name == manifests.NAME for path in have):
        raise InputError(f"--have: building in {output} would replace that kit.\n    Give -o a new folder.")
    validate_language(layout.language, theme_of(layout))
    if "lego" in wanted and layout.lego.owned:
        from boardgen.media.lego.owned.lists import read_owned

        read_owned(layout.lego.owned)  # refuse a bad list before the long work

    with open_kit_folder(output, progress) as folder, Workshop(wanted, workers) as workshop:
        folder.previous()  # refuse a foreign manifest before the long work
        workshop.prepare(layout, tuple(have.values()), kinds)
        verdict = verdict or check(layout, seed=seed, workers=workers, progress=progress)
        media = _allowed(wanted, verdict, force)
        edition = Edition(verdict, kinds, tuple(have.values()))
        workshop.start(edition)
        manifest, warnings = _deliver(edition, media, workshop, folder, progress)
    return Kit(output, verdict, manifest, tuple(warnings), tuple(name for name in wanted if name not in media))


def _choices(flag: str, given: str | Iterable[str], known: Iterable[str]) -> list[str]:
    names = list(known)
    words = [word for word in (given.split(",") if isinstance(given, str) else given) if word.strip()]
    try:
        chosen = {read_choice(word, names, {f"{name}s": name for name in names}) for word in words}
    except BadValueError as error:
        raise InputError(f"{flag}: {error.cause}.\n    {error.fix}") from None
    if not chosen:
        raise InputError(f"{flag} names nothing.\n    Use some of: {', '.join(names)}.")
    return [name for name in names if name in chosen]


def _allowed(wanted: list[str], verdict: Verdict, force: bool) -> list[str]:
    if verdict.blocks("paper") and not force:
        raise UnplayableError(
            "Nothing was built, because the layout is unplayable. Mend it (try `boardgen tune`), or add --force.",
            verdict,
        )
    unprintable = any(finding.code == UNPRINTABLE for finding in verdict.findings)
    media = [name for name in wanted if name != "print" or not unprintable]
    if not media:
        raise UnplayableError("Nothing was built, because this config cannot be printed as it is.", verdict)
    return media


def _deliver(
    edition: Edition, media: list[str], workshop: Workshop, folder: KitFolder, progress: Progress
) -> tuple[manifests.Manifest, list[str]]:
    sources = source.source_files(edition)
    head = _head(edition, sources)
    previous = folder.previous()
    earlier = shares_of(previous) if previous else {}
    same = previous is not None and previous.get("fingerprint") == head["fingerprint"]
    shares = _kept(earlier, folder) if same else {}

    warnings: list[str] = []
    for medium in media:
        scratch = folder.scratch(medium)
        written = workshop.write(medium, edition, scratch, progress)
        warnings += written.warnings
        if medium == "print" and edition.parts and _has_other_parts(shares.get(medium), edition.parts):
            shares |= stage_reprint(shares[medium], written, scratch, folder.staged)
        else:
            shares[medium] = stage(written, scratch, folder.staged)
            if medium == "print":
                shares.pop(REPRINT, None)
    workshop.close()
    warnings += (edition.named if media == ["lego"] else edition.printed).warnings
    if edition.table.theme.has_own_art:
        from boardgen.kit.outlines import detail_warnings

        warnings += detail_warnings(edition.layout, edition.table)
    _settle_preview(shares, folder)
    shares[source.FOLDER] = _stage_files(sources, folder, "source")
    described = listing.listing(edition, head | manifest_entries(shares))
    shares[source.FOLDER].files |= _stage_files({listing.NAME: described}, folder, "listing").files

    partial = [name for name in MEDIA if name not in media or (name == "print" and edition.parts)]
    if not same and (outdated := [name for name in partial if name in earlier]):
        warnings.append(
            f"The config, seed or boardgen has changed, so the earlier {' and '.join(outdated)} files were removed."
        )
    manifest = head | manifest_entries(shares)
    progress(SAVING, 0, None)
    warnings += [f"{name} is out of date, but you changed it, so it was left." for name in folder.commit(manifest)]
    return manifest, list(dict.fromkeys(warnings))


def _stage_files(files: dict[str, bytes], folder: KitFolder, name: str) -> Share:
    scratch = folder.scratch(name)
    return stage(save((files, Written()), scratch), scratch, folder.staged)


def _head(edition: Edition, sources: dict[str, bytes]) -> manifests.Manifest:
    layout, seed = edition.layout, edition.verdict.seed
    inputs = {name: hashlib.sha256(data).hexdigest() for name, data in sources.items()} | {"version": __version__}
    return {
        "format": manifests.FORMAT,
        "boardgen": __version__,
        "game": layout.game,
        "title": layout.title,
        "seed": seed,
        "fingerprint": hashlib.sha256(manifests.to_text(inputs).encode()).hexdigest(),
        "verdict": edition.verdict.verdict.value,
        "findings": [finding.to_json() for finding in edition.verdict.findings],
        "bed": list(layout.printer.bed),
        "config": layout.to_data(source.portable_names(layout).__getitem__),
    }


def _kept(earlier: dict[str, Share], folder: KitFolder) -> dict[str, Share]:
    """The earlier shares, less any files that the maker has deleted."""
    return {
        medium: Share(
            {name: held for name, held in share.files.items() if (folder.path / name).exists()}, share.entries
        )
        for medium, share in earlier.items()
    }


def _has_other_parts(share: Share | None, kinds: frozenset[str]) -> bool:
    return share is not None and any(part["kind"] not in kinds for part in share.entries.get("parts", ()))


def _settle_preview(shares: dict[str, Share], folder: KitFolder) -> None:
    """The kit's picture is of the printed game, or else of the LEGO one."""
    if lego := shares.get("lego"):
        if "print" in shares and _PREVIEW in shares["print"].files:
            lego.files.pop(_PREVIEW, None)
        elif (picture := folder.staged / "lego" / _PREVIEW).exists():
            shutil.copyfile(picture, folder.staged / _PREVIEW)
            lego.files[_PREVIEW] = lego.files[f"lego/{_PREVIEW}"]
