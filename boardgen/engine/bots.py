"""The bots, by name."""

import difflib
import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass

from boardgen.core.errors import InputError

BOT_NAMES = ("random", "greedy", "casual", "expert")
MOST_EFFORT = 1000

Bots = str | Sequence[str]
"""One name for every seat, or a name for each, as a list or with commas between."""

_EFFORT = re.compile(r"expert\s*\*\s*([0-9]{1,9}(?:\.[0-9]{1,9})?)")


@dataclass(frozen=True)
class Bot:
    name: str
    effort: float = 1.0
    """The expert's budget, as a multiple of its usual one."""

    def __str__(self) -> str:
        return self.name if self.effort == 1 else f"{self.name}*{self.effort:.9f}".rstrip("0").rstrip(".")

    @classmethod
    def parse(cls, text: str) -> "Bot":
        name = text.strip().lower()
        if name in BOT_NAMES:
            return cls(name)
        if match := _EFFORT.fullmatch(name):
            if not 0 < float(match[1]) <= MOST_EFFORT:
                raise InputError(f"{name} is past the limit: the multiple must be above 0 and at most {MOST_EFFORT}.")
            return cls("expert", float(match[1]))
        near = difflib.get_close_matches(name[:40], BOT_NAMES, n=1)
        guess = f"Did you mean {near[0]}? " if near else ""
        raise InputError(
            f"There is no bot named {text[:40]!r}. {guess}"
            f"The bots are {', '.join(BOT_NAMES)}, and expert*N, which thinks N times as long."
        )


def seat_bots(bots: Bots, players: int) -> tuple[Bot, ...]:
    seated = tuple(map(Bot.parse, bots.split(",") if isinstance(bots, str) else bots))
    if len(seated) not in (1, players):
        raise InputError(f"{len(seated)} bots were named for {players} players. Name one for all, or one a seat.")
    return seated * (players // len(seated))


def seed_key(seed: int) -> int:
    """Any whole number, scattered over 64 bits, so that near seeds share no games."""
    return int.from_bytes(hashlib.sha256(str(int(seed)).encode()).digest()[:8], "little", signed=True)
