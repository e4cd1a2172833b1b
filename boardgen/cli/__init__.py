"""The `boardgen` command: a thin shell over the public API."""

import gc


def main() -> None:
    from boardgen.runtime.pool import collect_garbage_seldom
    from boardgen.runtime.resources import replace_a_closed_home

    collect_garbage_seldom()
    replace_a_closed_home()
    from boardgen.cli.app import run

    status = run()
    gc.freeze()  # so that Python does not sweep all that was imported on its way out
    raise SystemExit(status)
