"""Check a layout, have each medium write its files, and deliver them as one kit."""

import shutil
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from boardgen.config.model import Layout
from boardgen.config.values import read_choice
from boardgen.core.errors import BadValueError, FailedCheckError, InputError
from boardgen.core.findings import UNPRINTABLE
from boardgen.kit import listing
from boardgen.kit import manifest as manifests
from boardgen.kit.folder import KitFolder, open_kit_folder
from boardgen.kit.manifest import REPRINT, Contents, contents_of, manifest_entries, stage, stage_reprint
from boardgen.kit.media import MEDIA, MediaWriter
from boardgen.kit.source import Sources, personal
from boardgen.kit.spec import KitSpec
from boardgen.kit.verdict import Verdict, check
from boardgen.media.output import BRICKS, Written, save
from boardgen.media.printing.part import PartKind
from boardgen.media.printing.plan.reuse import on_owned_grid
from boardgen.runtime.progress import SAVING, Progress
from boardgen.theme.resolving import theme_of
from boardgen.theme.words.phrases import validate_language
from boardgen.version import __version__

_PREVIEW = "preview.png"
_PLANNING = "Planning the kit"


@dataclass(frozen=True)
class Kit:
    """A kit as it was delivered."""

    folder: Path
    verdict: Verdict
    manifest: dict[str, Any]
    warnings: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    """What was asked for and could not be made: `print`, for an `unprintable` config."""
    as_named: Verdict | None = field(default=None, repr=False)
    """The verdict with the players named as on the sheets, where they go by the colours of their spools."""
    personal: str = ""
    """A sentence on where the maker's own names and drawings appear, if there are any."""

    @property
    def files(self) -> tuple[str, ...]:
        """Paths from the kit's folder."""
        return (*self.manifest["files"], manifests.NAME)

    def to_json(self) -> dict[str, Any]:
        written = {"folder": str(self.folder), "files": list(self.files), "warnings": list(self.warnings)}
        verdict = (self.as_named or self.verdict).to_json()
        return verdict | written | {"left_out": list(self.left_out), "personal": self.personal}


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
    layout = on_owned_grid(layout, tuple(have.values()))
    validate_language(layout.language, theme_of(layout))
    if "lego" in wanted and layout.lego.owned:
        from boardgen.media.lego.owned.lists import read_owned

        read_owned(layout.lego.owned)  # refuse a bad list before the long work

    with open_kit_folder(output, progress) as folder, MediaWriter(wanted, workers) as writer:
        folder.previous()  # refuse a foreign manifest before the long work
        progress(_PLANNING, 0, None)
        writer.start_solids(layout, tuple(have.values()), kinds)
        verdict = (
            verdict.for_layout(layout) if verdict else check(layout, seed=seed, workers=workers, progress=progress)
        )
        media = _allowed(wanted, verdict, force)
        spec = KitSpec(verdict, kinds, tuple(have.values()))
        kit = _deliver(spec, media, writer, folder, progress)
    return replace(kit, left_out=tuple(name for name in wanted if name not in media))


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
    media = [name for name in wanted if name != "print" or not _is_unprintable(verdict)]
    if not media:
        raise UnplayableError("Nothing was built, because this config cannot be printed as it is.", verdict)
    return media


def _is_unprintable(verdict: Verdict) -> bool:
    return any(finding.code == UNPRINTABLE for finding in verdict.findings)


def _up_to_date(folder: KitFolder, spec: KitSpec, media: list[str], fingerprints: dict[str, str]) -> Contents:
    """What stays of the earlier kit. Rather than lose any of it that was not asked for again, the build stops."""
    previous = folder.previous()
    earlier = contents_of(previous, folder.path) if previous else {}
    rebuilt = set(media)
    if spec.parts and "print" in earlier and earlier["print"].has_parts_besides(spec.parts):
        rebuilt.remove("print")
    staying = [name for name in MEDIA if name in earlier and name not in rebuilt and earlier[name].files]
    if stale := [name for name in staying if earlier[name].fingerprint != fingerprints[name]]:
        needed = [name for name in MEDIA if name in stale or name in media]
        again = f"Build with --only {','.join(needed)}{' and no --parts' if spec.parts else ''}"
        if "print" in stale and _is_unprintable(spec.verdict):
            again = "Mend what cannot be printed"
        raise InputError(
            f"Nothing was written, because the {' and '.join(stale)} files in {folder.path} would be out of date: "
            f"the config, the seed or boardgen has changed.\n    {again}, or give -o a new folder."
        )
    if "print" in staying and REPRINT in earlier:
        staying.append(REPRINT)
    return {name: earlier[name] for name in staying}


def _deliver(spec: KitSpec, media: list[str], writer: MediaWriter, folder: KitFolder, progress: Progress) -> Kit:
    progress(_PLANNING, 0, None)
    sources = Sources.of(spec)
    fingerprints = {name: sources.fingerprint(name, spec) for name in MEDIA}
    contents = _up_to_date(folder, spec, media, fingerprints)

    said: dict[str, list[str]] = {}
    for medium in writer.start_drafts(spec, media):
        scratch = folder.scratch(medium)
        written = writer.write(medium, spec, scratch, progress)
        said[medium] = written.warnings
        if medium in contents:
            contents |= stage_reprint(contents[medium], written, scratch, folder.staged)
        else:
            contents[medium] = stage(written, scratch, folder.staged)
        contents[medium].fingerprint = fingerprints[medium]
    writer.close()
    shown = spec.in_bricks if media == ["lego"] else spec.printed
    warnings = [*(warning for medium in media for warning in said[medium]), *shown.warnings]
    if spec.table.theme.has_own_art:
        from boardgen.kit.outlines import detail_warnings

        warnings += detail_warnings(spec.layout, spec.table)

    _settle_preview(contents, folder)
    sources = sources.with_bricks("lego" in contents and BRICKS in contents["lego"].files)
    head = _head(spec, sources)
    passed_on = sources.files() | {listing.NAME: listing.listing(spec, head | manifest_entries(contents))}
    scratch = folder.scratch("source")
    contents["source"] = stage(save((passed_on, Written()), scratch), scratch, folder.staged)
    manifest = head | manifest_entries(contents)
    progress(SAVING, 0, None)
    warnings += [f"{name} is out of date, but you changed it, so it was left." for name in folder.commit(manifest)]
    return Kit(folder.path, spec.verdict, manifest, tuple(dict.fromkeys(warnings)), (), shown.verdict, personal(spec))


def _head(spec: KitSpec, sources: Sources) -> manifests.Manifest:
    layout, verdict = spec.layout, spec.printed.verdict
    return {
        "format": manifests.FORMAT,
        "boardgen": __version__,
        "game": layout.game,
        "title": layout.title,
        "seed": verdict.seed,
        "fingerprint": sources.fingerprint("", spec),
        "verdict": verdict.verdict.value,
        "findings": [finding.to_json() for finding in verdict.findings],
        "bed": list(layout.printer.bed),
        "config": sources.config,
    }


def _settle_preview(contents: Contents, folder: KitFolder) -> None:
    """The kit's picture is of the printed game, or else of the LEGO one."""
    if lego := contents.get("lego"):
        if "print" in contents and _PREVIEW in contents["print"].files:
            lego.files.pop(_PREVIEW, None)
        elif (picture := folder.staged / "lego" / _PREVIEW).exists():
            shutil.copyfile(picture, folder.staged / _PREVIEW)
            lego.files[_PREVIEW] = lego.files[f"lego/{_PREVIEW}"]
