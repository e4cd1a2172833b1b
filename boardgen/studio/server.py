"""Running the studio on this machine's loopback address."""

import contextlib
import errno
import os
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable

import uvicorn

from boardgen.core.errors import InputError, MachineError
from boardgen.studio.app import create_app
from boardgen.studio.guards import LOOPBACK
from boardgen.studio.jobs import Jobs
from boardgen.studio.opened import OpenedConfig

_SHUTDOWN_SECONDS = 2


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
