"""What keeps other web pages, and malformed or oversized requests, away from the studio."""

import json
from collections.abc import Mapping

from pydantic import BaseModel, ConfigDict
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"
_OWN_NAMES = (LOOPBACK, "localhost")
_HTTP_PORT = 80

_RESPONSE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Body(BaseModel):
    """A request's body, or a part of one."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class JsonResponse(JSONResponse):
    """In ASCII, since a broken character that a request or config spelt as an escape has no UTF-8."""

    def render(self, content: object) -> bytes:
        return json.dumps(content, separators=(",", ":")).encode()


def refusal(status: int, message: str) -> JsonResponse:
    return JsonResponse({"error": message}, status)


class Guard:
    """Lets in only the studio's own page, and programs on this machine.

    `Host` is checked because another site can point its own name at 127.0.0.1, and `Origin` because any page can
    post to any address.
    """

    def __init__(self, app: ASGIApp, port: int, max_body: int, larger: Mapping[str, int]) -> None:
        """`larger` has the limit of each route that takes a file."""
        self._app = app
        self._port = port
        self._max_body = max_body
        self._larger = larger
        self._hosts = {f"{name}:{port}" for name in _OWN_NAMES}
        if port == _HTTP_PORT:
            self._hosts.update(_OWN_NAMES)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _RESPONSE_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        limit, received = self._larger.get(scope["path"], self._max_body), 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            self._check_size(received, limit)
            return message

        try:
            self._check_sender(scope)
            self._check_size(int(Headers(scope=scope).get("content-length", 0)), limit)
        except HTTPException as error:
            await refusal(error.status_code, error.detail)(scope, receive, send_with_headers)
        else:
            await self._app(scope, receive_within_limit, send_with_headers)

    def _check_sender(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        host = ",".join(headers.getlist("host")).lower()
        if host not in self._hosts:
            raise HTTPException(403, f"The studio answers only at http://{LOOPBACK}:{self._port}/.")
        foreign_origin = any(origin != f"http://{host}" for origin in headers.getlist("origin"))
        # Browsers send no Origin for a picture or script, but do say which site asked. A link to the page is harmless.
        foreign_site = headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and scope["path"] != "/"
        if foreign_origin or foreign_site:
            raise HTTPException(403, "The studio takes requests only from its own page.")
        if scope["method"] == "POST" and headers.get("content-type", "").partition(";")[0] != "application/json":
            raise HTTPException(415, "Send the request as application/json.")

    def _check_size(self, size: int, limit: int) -> None:
        if size > limit > self._max_body:
            raise HTTPException(413, f"The request is too large: with its files, it is limited to {limit >> 20} MiB.")
        if size > limit:
            raise HTTPException(413, "The request is too large: a config is limited to 256 KiB.")
