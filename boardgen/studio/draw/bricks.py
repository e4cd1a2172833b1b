"""What boardgen makes of each list of the maker's bricks, shown as soon as it is named."""

import functools
from typing import Any

from boardgen.config.files import NamedFile
from boardgen.config.keys import key_name
from boardgen.config.model import Layout
from boardgen.core.errors import ConfigError


def brick_lists(layout: Layout) -> dict[str, Any]:
    """By key. A bad list is no fault of the config's: it stops only the LEGO model."""
    lists = {path: file for path, file in layout.files.items() if path[:2] == ("lego", "owned")}
    return {key_name(path): _summary(file, file.path.stat().st_mtime_ns) for path, file in lists.items()}


@functools.lru_cache(maxsize=64)
def _summary(file: NamedFile, _changed: int) -> dict[str, Any]:
    from boardgen.media.lego.owned.lists import read_owned

    try:
        tub = read_owned([file])
    except ConfigError as error:
        return {"faults": [{"cause": each.cause, "fix": each.fix, "line": each.line} for each in error.faults]}
    return {"faults": [], "usable": len(tub), "unknown": tub.unknown}
