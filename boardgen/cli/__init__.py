"""The `boardgen` command: a thin shell over the public API."""

import contextlib
import gc
import sys


def main() -> None:
    try:
        from boardgen.cli import interrupts

        interrupts.listen()
        from boardgen.cli.streams import outlive_closed_pipes
        from boardgen.runtime.pool import collect_garbage_seldom
        from boardgen.runtime.resources import replace_a_closed_home

        outlive_closed_pipes()
        collect_garbage_seldom()
        replace_a_closed_home()
        from boardgen.cli.app import run

        status = run()
        interrupts.ignore()
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        status = 130
    with contextlib.suppress(OSError):  # A failure was reported already, and Python would try again as it exits.
        sys.stdout.close()
    gc.freeze()  # so that Python does not sweep all that was imported on its way out
    raise SystemExit(status)
