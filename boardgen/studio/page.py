"""The page, and the files that it loads."""

import functools
import secrets

import jinja2

from boardgen.engine.bots import BOT_NAMES
from boardgen.kit.manifest import MOST_OWNED
from boardgen.runtime.resources import bundled
from boardgen.studio.draw import setup as draw_setup
from boardgen.studio.opened import OpenedConfig
from boardgen.studio.owned import MAX_OWNED_BYTES

_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


@functools.cache
def templates() -> jinja2.Environment:
    loader = jinja2.FileSystemLoader(bundled("templates") / "studio")
    environment = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {"sort_keys": False}  # The form follows the schema's order.
    return environment


class WebPage:
    """Its files are read at the start, so no request's words ever become a path."""

    def __init__(self) -> None:
        self._run = secrets.token_hex(8)
        self.files = {
            path.name: (path.read_bytes(), _MEDIA_TYPES[path.suffix])
            for path in (bundled("templates") / "studio" / "static").iterdir()
            if path.suffix in _MEDIA_TYPES
        }

    def html(self, opened: OpenedConfig) -> str:
        limits = {"maxOwnedBytes": MAX_OWNED_BYTES, "mostOwned": MOST_OWNED}
        setup = {"run": self._run, "bots": BOT_NAMES, **limits, **draw_setup.for_scripts(opened)}
        return templates().get_template("page.html").render(setup=setup, **draw_setup.for_templates())
