"""Swapping a new kit in for the old one.

The new files are staged inside the kit's folder, so that each moves by a rename. The staged manifest is the journal:
once it exists, it and the old manifest say all that is left to do, so the next run can finish a swap that was killed.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from boardgen.core.errors import InputError
from boardgen.kit.manifest import NAME, Manifest, digest, read_manifest, to_text
from boardgen.runtime.files import write_atomically, write_error
from boardgen.runtime.locks import locked
from boardgen.runtime.progress import Progress

_WORK = ".boardgen-staging"
_LOCK = ".boardgen-lock"


class KitFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.work = path / _WORK
        self.staged = self.work / "new"

    def previous(self) -> Manifest | None:
        return read_manifest(self.path)

    def scratch(self, name: str) -> Path:
        """An empty folder whose files can be renamed into `staged`."""
        folder = self.work / "media" / name
        folder.mkdir(parents=True)
        return folder

    def commit(self, manifest: Manifest) -> list[str]:
        """Swap the staged files in. Gives the outdated files that stay, because the maker has changed them."""
        for name in manifest["files"]:
            _flush(self.staged / name)
        write_atomically(self.staged / NAME, to_text(manifest))
        _flush(self.staged / NAME)
        return self._swap(manifest)

    def recover(self) -> None:
        if manifest := read_manifest(self.staged):
            self._swap(manifest)
        self.discard()

    def discard(self) -> None:
        with suppress(FileNotFoundError, NotADirectoryError):
            (self.staged / NAME).unlink()  # first, so that a half-removed staging is never taken for a swap
        shutil.rmtree(self.work, ignore_errors=True)

    def _swap(self, manifest: Manifest) -> list[str]:
        old = (self.previous() or {}).get("files", {})
        new = manifest["files"]
        present = {name: digest(self.path / name) for name in {*old, *new} if os.path.lexists(self.path / name)}
        arriving = [name for name in new if (self.staged / name).exists() and present.get(name) != new[name]]
        leaving = [name for name in old if name in present and (name in arriving or name not in new)]
        ours = [name for name in leaving if present[name] == old[name]]
        self._refuse_to_overwrite([blocker for name in arriving if (blocker := self._blocker(name, ours))])

        moves = [(self.path / name, self.work / "old" / name) for name in ours]
        moves += [(self.staged / name, self.path / name) for name in arriving]
        started: list[tuple[Path, Path]] = []
        try:
            for source, target in moves:
                target.parent.mkdir(parents=True, exist_ok=True)
                started.append((source, target))
                source.replace(target)
            (self.staged / NAME).replace(self.path / NAME)
        except BaseException:
            if (self.staged / NAME).exists():
                for source, target in reversed(started):
                    if not source.exists():
                        target.replace(source)
                self._prune(arriving)
            raise
        self._prune(list(old))
        return [name for name in leaving if name not in ours]

    def _blocker(self, name: str, ours: list[str]) -> Path | None:
        target = self.path / name
        if os.path.lexists(target):
            return None if name in ours else target
        folders = (self.path / parent for parent in Path(name).parents[:-1])
        return next((folder for folder in folders if os.path.lexists(folder) and not folder.is_dir()), None)

    @staticmethod
    def _refuse_to_overwrite(blockers: list[Path]) -> None:
        if blockers:
            listed = "".join(f"\n    {path}" for path in dict.fromkeys(blockers))
            raise InputError(
                f"Nothing was written, because files that you added or changed are in the way:{listed}"
                "\nMove or rename them, or choose another folder."
            )

    def _prune(self, names: list[str]) -> None:
        """Remove the folders that these files have left empty."""
        for folder in sorted({parent for name in names for parent in Path(name).parents[:-1]}, reverse=True):
            with suppress(OSError):
                (self.path / folder).rmdir()


def _flush(path: Path) -> None:
    """A full disk may only show here, and a power cut must not leave a renamed file empty."""
    if path.exists():
        with path.open("rb+") as stream:
            os.fsync(stream.fileno())


@contextmanager
def open_kit_folder(path: Path, progress: Progress) -> Iterator[KitFolder]:
    """Lock a kit's folder for one build. Unless `commit` is reached, it ends as it began."""
    created: list[Path] = []
    try:
        created += [folder for folder in (path, *path.parents) if not folder.exists()]
        with locked(path / _LOCK, lambda: progress("Waiting for another build in this folder", 0, None)):
            folder = KitFolder(path)
            folder.recover()
            try:
                folder.staged.mkdir(parents=True)
                yield folder
            finally:
                folder.discard()
    except OSError as error:
        raise write_error(path, error) from error
    finally:
        with suppress(OSError):
            for made in created:
                made.rmdir()
