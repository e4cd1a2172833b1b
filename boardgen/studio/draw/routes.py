"""The routes that read, change and save the config."""

from typing import Annotated

from fastapi import FastAPI
from fastapi.responses import Response
from pydantic import Field

from boardgen.config.encoding import MAX_BYTES
from boardgen.config.model import Layout, Source, Syntax
from boardgen.studio.bodies import Body
from boardgen.studio.draft import draft
from boardgen.studio.edits import Edit
from boardgen.studio.guards import JsonResponse, RefusedError
from boardgen.studio.opened import OpenedConfig
from boardgen.studio.reading import read
from boardgen.studio.writing import rewritten

MAX_BODY = 4 * MAX_BYTES + 4096
"""Saving sends two configs, and JSON's escapes can double each."""


class ConfigText(Body):
    """The config on the page. Every job's request has these fields too."""

    text: str
    syntax: Syntax = "yaml"

    @property
    def source(self) -> Source:
        return Source(self.text, self.syntax)


class DraftRequest(ConfigText):
    edit: Edit | None = None
    known: frozenset[str] = frozenset()


class SaveRequest(Body):
    text: Annotated[str, Field(max_length=MAX_BYTES)]
    replaces: str


def layout_of(body: ConfigText, opened: OpenedConfig) -> Layout:
    """Raises `ConfigError` if it has faults."""
    return read(body.source, opened.translation).sound_layout()


def add_routes(app: FastAPI, opened: OpenedConfig) -> None:
    @app.post("/api/draft")
    def post_draft(body: DraftRequest) -> Response:
        reading = read(body.source, opened.translation)
        if body.edit and reading.layout:
            layout, written = reading.layout, reading.document.data
            source = rewritten(body.source, layout, written, body.edit.changes(layout, written))
            reading = read(source, opened.translation)
        return JsonResponse(draft(reading, body.known))

    @app.put("/api/config")
    def put_config(body: SaveRequest) -> Response:
        if len(body.text.encode()) > MAX_BYTES:
            raise RefusedError(413, f"The config is past the limit of {MAX_BYTES // 1024} KiB.")
        opened.save(body.text, body.replaces)
        return JsonResponse({})
