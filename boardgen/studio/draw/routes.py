"""The routes that read, change and save the config."""

import functools
from typing import Annotated

from fastapi import FastAPI, Query, Request
from fastapi.responses import Response
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from boardgen.config.document import Source, Syntax, faults_of
from boardgen.config.encoding import LINE_END, MAX_BYTES, decode
from boardgen.config.model import Layout
from boardgen.config.validation import Reading
from boardgen.games.loading import read
from boardgen.studio.bodies import Body
from boardgen.studio.draw import uploads
from boardgen.studio.draw.draft import draft
from boardgen.studio.draw.edits import EditRequest
from boardgen.studio.guards import JsonResponse, RefusedError
from boardgen.studio.opened import OpenedConfig

MAX_BODY = 4 * MAX_BYTES + 16384
"""Saving sends two configs, and JSON's escapes can double each."""
LARGER_BODIES = {"/api/files": uploads.MAX_UPLOAD}


class ConfigText(Body):
    """The config on the page. Every job's request has these fields too."""

    text: str
    syntax: Syntax = "yaml"
    files: uploads.Uploads = Field(default_factory=dict)

    def reading(self, opened: OpenedConfig) -> Reading:
        sent = {name: path for name, path in uploads.paths_of(self.files).items() if path.is_file()}
        source = Source(self.text, self.syntax, files=tuple((opened.files | sent).items()))
        return read(source) if source.files else _read_lately(source)


class DraftRequest(ConfigText):
    edit: EditRequest | None = None
    known: frozenset[str] = frozenset()


class BundleRequest(ConfigText):
    name: Annotated[str, Field(pattern=r"^[^/\\]{1,255}$")]


class SaveRequest(Body):
    text: Annotated[str, Field(max_length=MAX_BYTES)]
    replaces: str
    files: uploads.Uploads = Field(default_factory=dict)


_read_lately = functools.lru_cache(maxsize=8)(read)


def layout_of(body: ConfigText, opened: OpenedConfig) -> Layout:
    """Raises `ConfigError` if it has faults."""
    return body.reading(opened).sound_layout()


def add_routes(app: FastAPI, opened: OpenedConfig) -> None:
    @app.post("/api/draft")
    def post_draft(body: DraftRequest) -> Response:
        reading = body.reading(opened)
        if body.edit and reading.layout:
            reading = body.edit.applied(reading, reading.layout)
        return JsonResponse(draft(reading, body.known))

    @app.put("/api/config")
    def put_config(body: SaveRequest) -> Response:
        if len(body.text.encode()) > MAX_BYTES:
            raise RefusedError(413, f"The config is past the limit of {MAX_BYTES // 1024} KiB.")
        opened.save(body.text, body.replaces, uploads.paths_of(body.files))
        return JsonResponse({})

    @app.put("/api/text")
    async def put_text(request: Request) -> Response:
        """A file that the maker opens is decoded as it would be on the command line."""
        with faults_of("The file"):
            return JsonResponse({"text": LINE_END.sub("\n", decode(await request.body()))})

    @app.put("/api/files")
    async def put_file(request: Request, name: str, taken: Annotated[list[str] | None, Query()] = None) -> Response:
        """`taken` has a `name:digest` for each upload that the config has already."""
        others = dict(each.partition(":")[::2] for each in taken or ())

        def is_taken(offer: str, digest: str) -> bool:
            return others.get(offer, digest) != digest or opened.has_another(offer, digest)

        name, digest = await run_in_threadpool(uploads.keep, name, await request.body(), is_taken)
        return JsonResponse({"name": name, "digest": digest})

    @app.post("/api/bundle")
    def post_bundle(body: BundleRequest) -> Response:
        return Response(uploads.bundle(body.reading(opened), body.name), media_type="application/zip")
