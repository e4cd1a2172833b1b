"""Draws the large pictures on threads while the pages are made. The renderer lets go of the interpreter."""

import io
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import Self

from boardgen.media.lego.instructions import photos
from boardgen.media.lego.instructions.photos import Photo
from boardgen.media.lego.model import Model

_THREADS = 2  # each holds a canvas of about 100 MB


class Renderer:
    def __init__(self, model: Model) -> None:
        self._closed = threading.Event()
        self._pool = ThreadPoolExecutor(_THREADS)
        self._cover = self._pool.submit(_cover, model)
        self._sections = [
            self._pool.submit(photos.board_steps, *each, self._stop_if_closed) for each in photos.sections(model)
        ]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        self._pool.shutdown(cancel_futures=True)

    def cover(self) -> Photo:
        return self._cover.result()[0]

    def preview(self) -> bytes:
        """The cover's picture as a PNG."""
        return self._cover.result()[1]

    def board_steps(self) -> Iterator[Photo]:
        for section in self._sections:
            yield from section.result()

    def _stop_if_closed(self) -> None:
        if self._closed.is_set():
            raise CancelledError


def _cover(model: Model) -> tuple[Photo, bytes]:
    picture, png = photos.cover(model), io.BytesIO()
    picture.save(png, "PNG", compress_level=3)
    return Photo.of(picture), png.getvalue()
