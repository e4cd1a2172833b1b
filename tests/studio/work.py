"""Work for the queue's tests. A worker's process must be able to import it."""

import os
import time

from boardgen.core.errors import InputError


def write(folder, progress):
    (folder / "note.txt").write_text("done")
    return {"pid": os.getpid()}


def refuse(folder, progress):
    raise InputError("The pond is too wet.")


def slip(folder, progress):
    return {}["missing"]


def die(folder, progress):
    os._exit(9)


def count_for_ever(folder, progress):
    while True:
        progress("Counting", 1, None)
        time.sleep(0.01)


def hang(folder, progress):
    progress("Hanging", 1, None)
    time.sleep(3600)
