"""The studio's routes."""

import functools
from typing import Annotated, Any, Literal

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, HTMLResponse, Response
from pydantic import AfterValidator, Field
from starlette.exceptions import HTTPException

from boardgen.config.values import read_choice
from boardgen.core.errors import BoardgenError, InputError, explained
from boardgen.engine.bots import BOT_NAMES
from boardgen.studio import model, play, tasks
from boardgen.studio.draw import routes as draw
from boardgen.studio.draw.routes import LARGER_BODIES, MAX_BODY, ConfigText
from boardgen.studio.guards import Guard, JsonResponse, RefusedError
from boardgen.studio.jobs import Jobs
from boardgen.studio.opened import OpenedConfig
from boardgen.studio.owned import MAX_OWNED_BYTES, OwnedKit, OwnedKits, describe
from boardgen.studio.page import WebPage

_WITH_MANIFESTS = dict.fromkeys(("/api/kits", "/api/jobs"), MAX_BODY + MAX_OWNED_BYTES * 4 // 3)  # in base64
_POLL_SECONDS = 0.25

# Playtest, rules and model share a lane, so that the last two find the playtest's counts of pieces ready.
_WORK: dict[str, tuple[str, Any]] = {
    "playtest": ("judge", tasks.playtest),
    "rules": ("judge", tasks.rules),
    "model": ("judge", model.model),
    "tune": ("tune", tasks.tune),
    "build": ("build", tasks.build),
    "play": ("play", play.play),
}


class PlainRequest(ConfigText):
    kind: Literal["playtest", "rules", "model"]


class TuneRequest(ConfigText):
    kind: Literal["tune"]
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


JobRequest = Annotated[PlainRequest | TuneRequest | BuildRequest | PlayRequest, Field(discriminator="kind")]


def create_app(opened: OpenedConfig, jobs: Jobs, port: int) -> FastAPI:
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.add_middleware(Guard, port=port, max_body=MAX_BODY, larger={**LARGER_BODIES, **_WITH_MANIFESTS})
    for kind in (RefusedError, BoardgenError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _refusal)
    page = WebPage()

    @app.get("/")
    def get_page() -> Response:
        return HTMLResponse(page.html(opened))

    @app.get("/static/{name}")
    def get_static(name: str) -> Response:
        if name not in page.files:
            raise RefusedError(404, "The studio has no such file.")
        content, media_type = page.files[name]
        return Response(content, media_type=media_type)

    draw.add_routes(app, opened)

    @app.post("/api/kits")
    def post_kit(body: OwnedKit) -> Response:
        return JsonResponse(describe(body))

    @app.post("/api/jobs")
    def post_job(body: JobRequest) -> Response:
        layout = draw.layout_of(body, opened)
        for kit in getattr(body, "have", ()):
            describe(kit)
        lane, work = _WORK[body.kind]
        options = {name: value for name, value in body if name != "kind" and name not in ConfigText.model_fields}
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
        return JsonResponse({"id": found.id, "state": found.state.value})

    @app.get("/api/jobs/{job}/{name}")
    def get_job_file(job: str, name: str) -> Response:
        path = jobs.find(job).files.get(name)
        if path is None:
            raise RefusedError(404, "That job has no such file.")
        return FileResponse(path, headers=model.VIEWER_HEADERS if name == model.VIEWER else None)

    return app


def _refusal(request: Request, error: Exception) -> Response:
    match error:
        case RefusedError():
            return error.response()
        case RequestValidationError():
            first = error.errors()[0]
            place = ".".join(str(step)[:40] for step in first["loc"])
            status, message = 422, f"{place}: {first['msg'][:200]}"
        case HTTPException():
            status, message = error.status_code, error.detail
        case _:
            status, message = 422 if isinstance(error, InputError) else 500, str(explained(error))
    return RefusedError(status, message).response()
