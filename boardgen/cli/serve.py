"""`boardgen serve`."""

from typing import Annotated

import typer

from boardgen.cli.common import err, out

DEFAULT_PORT = 8765


def serve(
    config: Annotated[
        str | None, typer.Argument(metavar="[CONFIG]", help="A config file to work on, or a bundled one to start from.")
    ] = None,
    port: Annotated[
        int, typer.Option("--port", min=0, max=65535, metavar="N", help="The port on 127.0.0.1; 0 takes any free one.")
    ] = DEFAULT_PORT,
    browser: Annotated[bool, typer.Option(help="Open the page, when started from a terminal.")] = True,
) -> None:
    """Draw, judge, play and build a layout in your browser."""
    from boardgen.studio import server

    def ready(address: str) -> None:
        out.print(address, soft_wrap=True)
        err.print("The studio is running at that address. Press Ctrl-C to stop it.", soft_wrap=True)
        if browser and out.is_terminal:
            server.open_browser(address)

    server.serve(config, port, ready)
