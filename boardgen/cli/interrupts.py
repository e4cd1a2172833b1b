"""Ctrl-C stops a command until its work is in place. After that, "Stopped." would not be true."""

import signal
import sys

_SIGNALS = (signal.SIGINT, signal.SIGTERM)
heard = False
"""Whether the command was told to stop. A library that is loading may turn the interrupt into an error of its own."""


def listen() -> None:
    global heard
    heard = False
    sys.unraisablehook = _quiet_if_interrupted
    for number in _SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as for a job in the background
            signal.signal(number, _interrupt)


def ignore() -> None:
    for number in _SIGNALS:
        if signal.getsignal(number) is _interrupt:
            signal.signal(number, lambda *_: None)


def _interrupt(*_: object) -> None:
    global heard
    heard = True
    raise KeyboardInterrupt


def _quiet_if_interrupted(error: "sys.UnraisableHookArgs") -> None:
    """Python drops an interrupt that lands in a finaliser or a callback. The next report of progress acts on it."""
    if error.exc_type is not KeyboardInterrupt:
        sys.__unraisablehook__(error)
