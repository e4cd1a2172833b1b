"""The studio's server, on this machine's loopback address, and its routes."""

import contextlib
import errno
import functools
import os
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from typing import Annotated, Any, Literal

import uvicorn
from fastapi import FastAPI, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, HTMLResponse, Response
from pydantic import AfterValidator, Field
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException

from boardgen.config.document import Source, Syntax
from boardgen.config.reading import MAX_BYTES
from boardgen.config.values import read_choice
from boardgen.core.errors import BoardgenError, InputError, MachineError, explained
from boardgen.engine.bots import BOT_NAMES
from boardgen.games.loading import read
from boardgen.kit.manifest import read_kit
from boardgen.studio import page, play, tasks, uploads
from boardgen.studio.draft import check_brick_lists, draft
from boardgen.studio.edits import EditRequest
from boardgen.studio.guards import LOOPBACK, Body, Guard, JsonResponse, refusal
from boardgen.studio.jobs import Jobs
from boardgen.studio.uploads import MAX_OWNED_BYTES, MAX_UPLOAD, OpenedConfig, OwnedKit, OwnedKits
from boardgen.theme.icon_set import find_icons, icon

MAX_BODY = 4 * MAX_BYTES + 16384
"""Saving sends two configs, and JSON's escapes can double each."""
_LARGER_BODIES = {
    **dict.fromkeys(("/api/files", "/api/archive"), MAX_UPLOAD),
    **dict.fromkeys(("/api/kits", "/api/jobs"), MAX_BODY + MAX_OWNED_BYTES * 4 // 3),  # in base64
}
_POLL_SECONDS = 0.25
_MOST_ICONS = 60

# Playtest, rules and model share a lane, so that the last two find the playtest's counts of pieces ready.
_WORK: dict[str, tuple[str, Any]] = {
    "playtest": ("judge", tasks.playtest),
    "rules": ("judge", tasks.rules),
    "model": ("judge", tasks.model),
    "tune": ("tune", tasks.tune),
    "build": ("build", tasks.build),
    "glance": ("play", tasks.glance),
    "play": ("play", play.play),
}
_SHUTDOWN_SECONDS = 2


class ConfigText(Body):
    """The config on the page."""

    text: str
    syntax: Syntax = "yaml"
    files: uploads.Uploads = Field(default_factory=dict)

    def source(self, opened: OpenedConfig) -> Source:
        sent = uploads.still_kept(self.files)
        meant = uploads.meant_by(uploads.words_in(Source(self.text, self.syntax)), sent) if sent else {}
        return Source(self.text, self.syntax, files=tuple((meant | opened.files | sent).items()))


class DraftRequest(ConfigText):
    edit: EditRequest | None = None
    known: frozenset[str] = frozenset()


class BundleRequest(ConfigText):
    name: Annotated[str, Field(pattern=r"^[^/\\]{1,255}$")]


class SaveRequest(Body):
    text: Annotated[str, Field(max_length=MAX_BYTES)]
    replaces: str
    files: uploads.Uploads = Field(default_factory=dict)


class PlainRequest(ConfigText):
    kind: Literal["playtest", "glance"]


class OwnersRequest(ConfigText):
    kind: Literal["tune", "rules", "model"]
    have: OwnedKits = ()


class BuildRequest(ConfigText):
    kind: Literal["build"]
    only: list[str] | None = None
    force: bool = False
    have: OwnedKits = ()


class PlayRequest(ConfigText):
    kind: Literal["play"]
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 0
    moves: tuple[str, ...] = ()
    bot: Annotated[str, AfterValidator(lambda name: read_choice(name, BOT_NAMES))] | None = None


JobRequest = Annotated[PlainRequest | OwnersRequest | BuildRequest | PlayRequest, Field(discriminator="kind")]


def create_app(opened: OpenedConfig, jobs: Jobs, port: int) -> FastAPI:
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.add_middleware(Guard, port=port, max_body=MAX_BODY, larger=_LARGER_BODIES)
    for kind in (BoardgenError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _answer_error)
    add_config_routes(app, opened, jobs)
    _add_job_routes(app, opened, jobs)

    @app.get("/")
    def get_page() -> Response:
        return HTMLResponse(page.html(opened))

    @app.get("/static/{name}")
    def get_static(name: str) -> Response:
        if name not in page.static_files():
            raise HTTPException(404, "The studio has no such file.")
        content, media_type = page.static_files()[name]
        return Response(content, media_type=media_type)

    @app.get("/api/gallery")
    def get_gallery() -> Response:
        return JsonResponse(page.gallery())

    @app.get("/api/icons")
    def get_icons(word: Annotated[list[str], Query(max_length=_MOST_ICONS)]) -> Response:
        """All that one word finds, or the first for each of several."""
        share = _MOST_ICONS if len(word) == 1 else 1
        names = [name for wanted in word for name in find_icons(wanted[:100])[:share]]
        return JsonResponse({name: icon(name).data.decode() for name in names})

    return app


def add_config_routes(app: FastAPI, opened: OpenedConfig, jobs: Jobs) -> None:
    @app.post("/api/draft")
    async def post_draft(body: DraftRequest, request: Request) -> Response:
        """A maker's files can take long to trace or read, so that is a job, which ends when the page gives up."""
        source = await run_in_threadpool(body.source, opened)
        work = functools.partial(draft, source, body.edit, body.known)
        if not source.files:
            return JsonResponse(await run_in_threadpool(work))
        job = jobs.submit("draft", "draft", lambda folder, progress: work())
        while not await run_in_threadpool(job.ended.wait, _POLL_SECONDS):
            if await request.is_disconnected():
                jobs.cancel(job)
        if job.result is None:
            raise job.error or HTTPException(409, "This was cancelled.")
        return JsonResponse(job.result)

    @app.put("/api/config")
    def put_config(body: SaveRequest) -> Response:
        if len(body.text.encode()) > MAX_BYTES:
            raise HTTPException(413, f"The config is past the limit of {MAX_BYTES // 1024} KiB.")
        opened.save(body.text, body.replaces, uploads.still_kept(body.files))
        return JsonResponse({})

    @app.put("/api/text")
    async def put_text(request: Request) -> Response:
        return JsonResponse({"text": uploads.text_of(await request.body())})

    @app.put("/api/archive")
    async def put_archive(request: Request) -> Response:
        return JsonResponse(await run_in_threadpool(uploads.unbundle, await request.body()))

    @app.put("/api/files")
    async def put_file(request: Request, name: str, taken: Annotated[list[str] | None, Query()] = None) -> Response:
        """`taken` has a `name:digest` for each upload that the config has already."""
        others = dict(pair.partition(":")[::2] for pair in taken or ())

        def is_taken(offer: str, digest: str) -> bool:
            return others.get(offer, digest) != digest or opened.has_another(offer, digest)

        name, digest = await run_in_threadpool(uploads.keep, name, await request.body(), is_taken)
        return JsonResponse({"name": name, "digest": digest})

    @app.post("/api/bundle")
    def post_bundle(body: BundleRequest) -> Response:
        return Response(uploads.bundle(read(body.source(opened)), body.name), media_type="application/zip")


def _add_job_routes(app: FastAPI, opened: OpenedConfig, jobs: Jobs) -> None:
    @app.post("/api/kits")
    def post_kit(body: OwnedKit) -> Response:
        manifest = read_kit(body.kept())
        copies = (part.get("to_print", part.get("quantity")) for part in manifest["parts"])
        parts = sum(count for count in copies if isinstance(count, int))
        return JsonResponse({"title": str(manifest.get("title") or body.name)[:80], "parts": parts})

    @app.post("/api/jobs")
    def post_job(body: JobRequest) -> Response:
        layout = read(body.source(opened)).sound_layout()
        if isinstance(body, BuildRequest) and "lego" in (body.only or ["lego"]):
            check_brick_lists(layout)
        lane, work = _WORK[body.kind]
        options = {name: value for name, value in body if name != "kind" and name not in ConfigText.model_fields}
        if "have" in options:
            options["have"] = [kit.kept(number) for number, kit in enumerate(options["have"])]
        return JsonResponse(jobs.submit(body.kind, lane, functools.partial(work, layout, **options)).to_json(), 202)

    @app.get("/api/jobs/{job}")
    def get_job(job: str) -> Response:
        found = jobs.find(job)
        found.ended.wait(_POLL_SECONDS)
        return JsonResponse(found.to_json())

    @app.delete("/api/jobs/{job}")
    def delete_job(job: str) -> Response:
        found = jobs.find(job)
        jobs.cancel(found)
        return JsonResponse({"id": job, "state": found.state})

    @app.get("/api/jobs/{job}/{name}")
    def get_job_file(job: str, name: str) -> Response:
        path = jobs.find(job).files.get(name)
        if path is None:
            raise HTTPException(404, "That job has no such file.")
        return FileResponse(path, headers=tasks.VIEWER_HEADERS if name == tasks.VIEWER else None)


def _answer_error(request: Request, error: Exception) -> Response:
    match error:
        case RequestValidationError():
            first = error.errors()[0]
            place = ".".join(str(step)[:40] for step in first["loc"])
            status, message = 422, f"{place}: {first['msg'][:200]}"
        case HTTPException():
            status, message = error.status_code, error.detail
        case _:
            status, message = 422 if isinstance(error, InputError) else 500, str(explained(error))
    return refusal(status, uploads.without_paths(message))


def serve(config: str | os.PathLike[str] | None, port: int, ready: Callable[[str], None]) -> None:
    """Serve until Ctrl-C. Port 0 is any free one; `ready` is given the page's address."""
    opened = OpenedConfig(config)
    with _listen(port) as listener, contextlib.closing(Jobs()) as jobs, contextlib.suppress(KeyboardInterrupt):
        port = listener.getsockname()[1]
        settings = uvicorn.Config(
            create_app(opened, jobs, port),
            log_level="error",
            ws="none",  # With no lifespan either, the guard meets nothing but HTTP requests.
            lifespan="off",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        if threading.current_thread() is threading.main_thread():
            # Uvicorn stops and then raises the signal again. As Ctrl-C, it leaves time to clear the jobs away.
            signal.signal(signal.SIGTERM, signal.default_int_handler)
        ready(f"http://{LOOPBACK}:{port}/")
        uvicorn.Server(settings).run([listener])


def open_browser(address: str) -> None:
    # With no desktop, as over SSH, Python would start a text browser in this very terminal.
    if sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        fix = "Choose another with --port, or use --port 0 for any free one."
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"Port {port} is in use, perhaps by another studio.\n    {fix}") from None
        if error.errno == errno.EACCES:
            raise InputError(f"You may not listen on port {port}.\n    {fix}") from None
        raise MachineError(f"Cannot listen on {LOOPBACK}: {error.strerror or error}.") from None
    # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
